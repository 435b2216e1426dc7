"""Group hazards, the closing one and cliffhangers among them."""

from state_machine import evenings
from state_machine.committee import acclaim, hands, scenes, stymies
from state_machine.committee.commands.hazards import Pass, PutForward, UseAttribute
from state_machine.committee.events.hazards import CliffhangerStops, GroupTargetRolled, GroupWaits, GroupWon, Passed
from state_machine.committee.reasons.hazards import ClosingIsLast, GroupAlreadyCalled
from state_machine.committee.state import Explorer, GroupKind, Hazard, Tale, Turn
from state_machine.messages import NotNow, require
from state_machine.reasons import NotYourTurn

TARGET_PER_PLAYER = 10
BONUS = 2


def call_group(play: Turn) -> None:
    _call(play, "group")


def call_cliffhanger(play: Turn) -> None:
    _call(play, "cliffhanger")


def _call(play: Turn, kind: GroupKind) -> None:
    tale = play.state
    require(kind not in tale.groups_called, GroupAlreadyCalled(kind=kind))
    require(not tale.scenes_done, ClosingIsLast())
    tale.groups_called.append(kind)
    if tale.step != "scene":
        play.tell(GroupWaits(kind=kind))


def make_cliffhanger(play: Turn) -> None:
    """A group hazard that has no target yet becomes the evening's last."""
    tale = play.state
    require("cliffhanger" not in tale.groups_called, GroupAlreadyCalled(kind="cliffhanger"))
    require(tale.groups_called[0] != "closing", ClosingIsLast())
    tale.groups_called[0] = "cliffhanger"


def may_become_cliffhanger(tale: Tale) -> bool:
    return tale.live_hazard.group == "group"


def turn_into_cliffhanger(play: Turn) -> None:
    """A group hazard whose dice are rolled stops halfway too, or at once if it is past that."""
    tale, hazard = play.state, play.state.live_hazard
    require(not tale.scenes_done, ClosingIsLast())
    hazard.group, tale.groups_called = "cliffhanger", [one for one in tale.groups_called if one != "cliffhanger"]
    play.tell(CliffhangerStops(stop=stopping_point(hazard)))


def _without_dice(tale: Tale) -> list[int]:
    return [
        player.id for player in tale.from_left_of(tale.live_hazard.narrator) if not tale.live_hazard.hand(player.id)
    ]


def has_latecomer(tale: Tale) -> bool:
    return bool(_without_dice(tale))


def ask_latecomers(play: Turn) -> None:
    """Whoever has joined since the dice were rolled picks an attribute. The target stands."""
    play.state.live_hazard.waiting = _without_dice(play.state)


def is_called(tale: Tale) -> bool:
    return bool(tale.groups_called)


def comes_next(tale: Tale) -> bool:
    """Whether a group hazard follows when this scene ends."""
    return is_called(tale) or (not stymies.in_group_hazard(tale) and scenes.is_last_scene(tale))


def closing_is_next(tale: Tale) -> bool:
    return tale.groups_called == ["closing"]


def frame(play: Turn, command: stymies.Choice) -> None:
    tale, framer = play.state, stymies.chosen_by_glasses(play, command)
    if tale.settings.group_target == "multiplied":
        faces, times = play.roll(2, 10), tale.location
    else:
        faces, times = play.roll(2 * tale.location, 10), 1
    order = [player.id for player in tale.from_left_of(framer.id)]
    target = TARGET_PER_PLAYER * len(order) + sum(faces) * times
    tale.hazard = Hazard(faces, target, order[0], tale.groups_called.pop(0), waiting=order)
    tale.strikable = [one for one in tale.strikable if one.which == "pending"]
    stop = stopping_point(tale.hazard) if tale.hazard.group == "cliffhanger" else None
    play.tell(
        GroupTargetRolled(
            player=framer.name, target=target, base=TARGET_PER_PLAYER * len(order), faces=faces, times=times, stop=stop
        )
    )


def pick_attribute(play: Turn, command: UseAttribute) -> None:
    tale, waiting = play.state, play.state.live_hazard.waiting
    following = tale.player(waiting[0])
    player = tale.named(command.player) if command.player else following
    require(player.id in waiting, NotYourTurn(player=player.name, expected=following.name))
    waiting.remove(player.id)
    play.roller = player.name
    hands.roll_attribute(play, command, player)


def picker_is_away(tale: Tale) -> bool:
    return any(tale.player(one).attendance != "present" for one in tale.live_hazard.waiting)


def skip_pickers(play: Turn) -> None:
    tale = play.state
    tale.live_hazard.waiting = [one for one in tale.live_hazard.waiting if tale.player(one).attendance == "present"]


def all_have_rolled(tale: Tale) -> bool:
    return not tale.live_hazard.waiting


def still_in(tale: Tale) -> list[int]:
    """From the narrator's left, those who may still put dice forward."""
    hazard = tale.live_hazard
    held = [hazard.hand(player.id) for player in tale.from_left_of(hazard.narrator)]
    return [hand.player for hand in held if hand and not hand.out]


def _move_left(tale: Tale) -> None:
    if following := still_in(tale):
        tale.live_hazard.narrator = following[0]


def put_forward(play: Turn, command: PutForward) -> None:
    hands.put_forward(play, command)
    _move_left(play.state)


def step_out(play: Turn, command: Pass) -> None:
    player, hand = hands.narrate(play, command)
    hazard, play.state.pending_roll = play.state.live_hazard, None
    # A cliffhanger that met its whole target last time needs no more dice.
    already_won = hazard.total >= hazard.target
    hazard.first_die_owed &= not already_won
    cost = -acclaim.gain(play.state, player, -1) if hand.unused and not already_won else 0
    hand.out = True
    play.tell(Passed(player=player.name, cost=cost, acclaim=player.acclaim))
    _move_left(play.state)


def narrator_is_away(tale: Tale) -> bool:
    return tale.narrator.attendance != "present" and bool(still_in(tale))


def skip_narrator(play: Turn) -> None:
    _move_left(play.state)


def nobody_left(tale: Tale) -> bool:
    return not still_in(tale)


def fail(play: Turn) -> None:
    play.state.clock.timers.pop(hands.COMPLICATION, None)
    scenes.close_dice(play.state)
    scenes.remember(play.state, "", "lost")
    stymies.begin(play)


def stopping_point(hazard: Hazard) -> int:
    return (hazard.target + 1) // 2


def at_cliff(tale: Tale) -> bool:
    hazard = tale.live_hazard
    return hazard.group == "cliffhanger" and hazard.total >= stopping_point(hazard)


def back_from_cliff(tale: Tale) -> bool:
    return not at_cliff(tale)


def hang(play: Turn) -> None:
    play.state.clock.timers.pop(hands.COMPLICATION, None)


def end_on_cliffhanger(play: Turn) -> None:
    hazard = play.state.live_hazard
    hazard.group, hazard.first_die_owed = "group", True
    scenes.close_dice(play.state)
    evenings.end_evening(play, resume_at="group_narrating")


def break_off(play: Turn) -> None:
    """An evening that ends in mid-hazard leaves it hanging, and next time's company may differ."""
    play.state.live_hazard.first_die_owed = True
    evenings.end_evening(play)


def end_after_stymie(play: Turn) -> None:
    scenes.clear_table(play)
    evenings.end_evening(play, resume_at="scene")


def ending_teller(tale: Tale) -> Explorer:
    hazard = tale.live_hazard
    return tale.player(hazard.pieces[-1].player if hazard.pieces else hazard.narrator)


def win(play: Turn) -> None:
    tale, hazard = play.state, play.state.live_hazard
    totals = {
        hand.player: sum(die.face for one in hazard.pieces if one.player == hand.player for die in one.dice)
        for hand in hazard.hands
    }
    highest = [one for one, total in totals.items() if 0 < total == max(totals.values())]
    before_last = [piece.player for piece in hazard.pieces[-2:-1]]
    for one in totals:
        bonuses = BONUS * (highest + before_last).count(one)
        hazard.awards[one] = acclaim.for_dice(tale, acclaim.dice_counted(hazard, one)) + bonuses
        acclaim.gain(tale, tale.player(one), hazard.awards[one])
    tale.clock.timers.pop(hands.COMPLICATION, None)
    scenes.remember(tale, "", "won")
    play.tell(
        GroupWon(
            awards=[{"name": tale.player(one).name, "points": points} for one, points in hazard.awards.items()],
            highest=tale.names(highest),
            before_last=tale.names(before_last),
        )
    )


def end_untracked(play: Turn) -> None:
    play.state.groups_called.pop(0)
    scenes.clear_table(play)


def end_untracked_evening(play: Turn) -> None:
    require(play.state.groups_called[0] == "cliffhanger", NotNow())
    play.state.groups_called[0] = "group"
    evenings.end_evening(play)
