"""The numbers that go up and down: tracks, clocks, XP and abilities."""

from state_machine.custom.state import ABILITY_RANGE, MOST_CLOCKS, MOST_XP, SIZES, Hero, Story, Track, Turn
from state_machine.messages import Facts, Refusal, require, require_range
from state_machine.two_dice import sheets, table_moves

XP = "xp"


def _moved(track: Track, name: str, slots: Facts) -> int:
    """Where the slots would leave it. What goes past either end is lost, as it is on paper."""
    if "step" not in slots:
        return require_range(slots["number"], 0, track.size)
    require(track.marked != (track.size if slots["step"] > 0 else 0), "track_at_its_end", name=name, full=track.marked)
    count = track.size if slots.get("all") else require_range(slots.get("number", 1), 1, SIZES[-1])
    return min(max(track.marked + slots["step"] * count, 0), track.size)


def mark(play: Turn) -> None:
    _set_track(play, play.state.named(play.slots["player"]), play.slots["track"])


def _set_track(play: Turn, player: Hero, name: str) -> None:
    track = player.tracks[name]
    before, track.marked = track.marked, _moved(track, name, play.slots)
    over = max(0, before + play.slots.get("number", 0) - track.size) if play.slots.get("step", 0) > 0 else 0
    play.tell("track", player=player.name, name=name, marked=track.marked, size=track.size, before=before, over=over)


def award_xp(play: Turn) -> None:
    player = play.state.named(play.slots["player"])
    _set_xp(play, player, player.xp + require_range(play.slots.get("number", 1), 1, sheets.MOST_XP_AT_ONCE))


def _set_xp(play: Turn, player: Hero, value: int) -> None:
    require(value >= 0, "too_little_xp", player=player.name, xp=player.xp)
    player.xp = require_range(value, 0, MOST_XP)
    play.tell("xp_gained", player=player.name, xp=player.xp, earned=0)


def set_stat(play: Turn) -> None:
    """To a number, or with a `step`, up or down by one."""
    slots, player = play.slots, play.state.named(play.slots["player"])
    name = slots["stat"]
    if name in player.tracks:
        _set_track(play, player, name)
        return
    old = player.abilities.get(name, player.xp)
    value = old + slots["step"] * slots.get("number", 1) if "step" in slots else slots["number"]
    if name == XP:
        _set_xp(play, player, value)
    else:
        player.abilities[name] = require_range(value, ABILITY_RANGE[0], ABILITY_RANGE[-1])
        play.tell("ability_set", player=player.name, ability=name, value=value)


def read_stat(play: Turn) -> None:
    player, name = sheets.subject(play.state, play.slots), play.slots["stat"]
    if track := player.tracks.get(name):
        play.tell(
            "track", player=player.name, name=name, marked=track.marked, size=track.size, before=track.marked, over=0
        )
    elif name == XP:
        play.tell("xp_gained", player=player.name, xp=player.xp, earned=0)
    else:
        play.tell("ability_set", player=player.name, ability=name, value=player.abilities[name])


def add_clock(game: Story, name: str, size: int) -> None:
    table_moves.check_new_term(game, name)
    require(len(game.clocks) < MOST_CLOCKS, "list_full", most=MOST_CLOCKS)
    game.clocks[name] = Track(require_range(size, SIZES[0], SIZES[-1]))


def new_clock(play: Turn) -> None:
    add_clock(play.state, play.slots["text"], play.slots.get("number", 4))
    play.tell("clock_added", name=play.slots["text"], size=play.state.clocks[play.slots["text"]].size)


def _clock_meant(play: Turn) -> str:
    names = [name for name in play.state.clocks if play.slots.get("clock") in (None, name)]
    if len(names) != 1:
        raise Refusal("which_clock", names=list(play.state.clocks))
    return names[0]


def move_clock(play: Turn) -> None:
    name = _clock_meant(play)
    clock = play.state.clocks[name]
    before, clock.marked = clock.marked, _moved(clock, name, play.slots)
    play.tell("clock", name=name, marked=clock.marked, size=clock.size, before=before)


def remove_clock(play: Turn) -> None:
    name = _clock_meant(play)
    del play.state.clocks[name]
    play.tell("clock_removed", name=name)


def clock_facts(game: Story) -> list[Facts]:
    return [{"name": name, "marked": one.marked, "size": one.size} for name, one in game.clocks.items()]


def read_clocks(play: Turn) -> None:
    play.tell(
        "clocks", clocks=[one for one in clock_facts(play.state) if play.slots.get("clock") in (None, one["name"])]
    )
