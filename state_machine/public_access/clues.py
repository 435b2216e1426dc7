"""Finding, wording, filing and striking Clues."""

from state_machine.messages import Refusal, require
from state_machine.public_access import mysteries
from state_machine.public_access.state import Campaign, ClueRef, Turn


def find(play: Turn, mystery: int | None = None, text: str = "") -> ClueRef:
    """A Clue counts at once. With no one mystery to go to, it waits in the loose pile."""
    game = play.state
    if mystery is None:
        active = game.active_numbers()
        mystery = active[0] if len(active) == 1 else 0
    game.clues_of(mystery).append(text)
    game.latest_clue = ClueRef(mystery, len(game.clues_of(mystery)))
    if mystery:
        _announce(play, game.latest_clue)
    elif not game.active_numbers():
        play.tell("clue_kept")
    return ClueRef(mystery, game.latest_clue.number)


def _announce(play: Turn, clue: ClueRef) -> None:
    game = play.state
    text = game.clues_of(clue.mystery)[clue.number - 1]
    play.tell("clue_found", mystery=clue.mystery, number=clue.number, text=text)
    for number, question in enumerate(game.mysteries[clue.mystery - 1].questions, 1):
        if question.clues_needed == clue.number and not question.answered:
            play.tell("question_ready", mystery=clue.mystery, number=number)


def remove(game: Campaign, clue: ClueRef) -> str:
    def shifted(other: ClueRef | None) -> ClueRef | None:
        if other is None or other.mystery != clue.mystery or other.number < clue.number:
            return other
        return None if other.number == clue.number else ClueRef(other.mystery, other.number - 1)

    text = game.clues_of(clue.mystery).pop(clue.number - 1)
    game.latest_clue = shifted(game.latest_clue)
    for roll in game.rolls():
        roll.clue = shifted(roll.clue)
    return text


def add(play: Turn) -> None:
    mystery = mysteries.meant(play) if "mystery" in play.slots else None
    find(play, mystery, play.slots.get("text", ""))


def any_to_file(game: Campaign) -> bool:
    return bool(game.loose_clues and game.active_numbers())


def one_place_to_file(game: Campaign) -> bool:
    return bool(game.loose_clues) and len(game.active_numbers()) == 1


def file_loose(play: Turn) -> None:
    _refile(play, ClueRef(0, 1), mysteries.meant(play))


def file_in_only_mystery(play: Turn) -> None:
    _refile(play, ClueRef(0, 1), play.state.active_numbers()[0])


def _refile(play: Turn, clue: ClueRef, mystery: int) -> None:
    game = play.state
    found_by = [roll for roll in game.rolls() if roll.clue == clue]
    filed = find(play, mystery, remove(game, clue))
    for roll in found_by:
        roll.clue = filed


def _meant(play: Turn) -> ClueRef:
    game = play.state
    if "clue" not in play.slots:
        if game.latest_clue is None:
            raise Refusal("no_clue_yet")
        return ClueRef(game.latest_clue.mystery, game.latest_clue.number)
    clue = ClueRef(mysteries.meant(play, active=False), play.slots["clue"])
    count = len(game.clues_of(clue.mystery))
    require(1 <= clue.number <= count, "no_such_clue", mystery=clue.mystery, count=count)
    return clue


def word(play: Turn) -> None:
    """Give the latest Clue its words. If it has some already, these are a new Clue's."""
    game, text = play.state, play.slots["text"]
    latest = game.latest_clue
    if "clue" not in play.slots and (latest is None or game.clues_of(latest.mystery)[latest.number - 1]):
        find(play, text=text)
        return
    clue = _meant(play)
    game.clues_of(clue.mystery)[clue.number - 1] = text
    play.tell("clue_worded", number=clue.number if clue.mystery else None, text=text)


def strike(play: Turn) -> None:
    clue = _meant(play)
    remove(play.state, clue)
    play.tell("clue_removed", left=len(play.state.clues_of(clue.mystery)))


def read_one(play: Turn) -> None:
    clue = _meant(play)
    play.tell("clue_worded", number=clue.number, text=play.state.clues_of(clue.mystery)[clue.number - 1])


def read_all(play: Turn) -> None:
    game = play.state
    numbers = [mysteries.meant(play, active=False)] if "mystery" in play.slots else game.active_numbers()
    play.tell("clues", mysteries=[mysteries.facts(game, one) for one in numbers], loose=list(game.loose_clues))
