"""A game's meters in words: what they may be called, and how they stand."""

from assistant.games.move_games.views import spoken_names
from assistant.language.grammar.book import Entries
from assistant.language.text.numbers import in_words
from state_machine.custom.state import HOLD, Hero, Story
from state_machine.roster import name_key

_HEALTH = ("health", "hit points", "hit point", "HP", "h p", "health points")
# A meter with one of these names is health too, but the words are too common to stand for it.
_ALSO_HEALTH = ("life", "life points", "vitality", "hit protection")
_DAMAGE = ("damage", "harm")
# Each is a wording to listen for. A lower number is reached by losing.
_LOWEST_SAID = -100


def lists(game: Story) -> dict[str, Entries]:
    """A word that the game uses for something of its own means only that."""
    taken = {name_key(term) for term in game.terms()}

    def free(words: tuple[str, ...], meter: str) -> Entries:
        return tuple((word, meter) for word in words if name_key(word) not in taken)

    own = spoken_names([*game.meters], "meter")
    healths = [name for name in game.meters if name_key(name) in map(name_key, (*_HEALTH, *_ALSO_HEALTH))]
    health = healths[0] if len(healths) == 1 else ""
    lowest = max(_LOWEST_SAID, min((one.least for one in game.meters.values()), default=0))
    return {
        "below_zero": tuple((in_words(one), one) for one in range(lowest, 0)),
        "own_meter": own,
        "meter": (*own, *(free(_HEALTH, health) if health else ()), *free((HOLD,), HOLD)),
        "damage": free(_DAMAGE, health) if health else (),
    }


def level(game: Story, hero: Hero, name: str) -> str:
    """For a page."""
    value, least, most = hero.meters[name], game.meters[name].least, hero.meter_mosts[name]
    return f"{value}, from {least} to {most}" if least else f"{value} of {most}"
