"""The introductions, the closing toast, the epilogues and each new evening."""

from state_machine import evenings
from state_machine.committee import gambles, reports
from state_machine.committee.commands.story import Arrival, Knows
from state_machine.committee.events.story import DescriptorGiven, DescriptorsRefreshed, EpilogueOrder, Introduced
from state_machine.committee.reasons.story import (
    AllIntroduced,
    AlreadyIntroduced,
    NobodyIntroduced,
    NoDescriptorToGive,
    OneDescriptorEach,
)
from state_machine.committee.state import Explorer, Strikable, Tale, Turn
from state_machine.messages import require


def yet_to_arrive(tale: Tale) -> list[int]:
    return [player.id for player in tale.present() if not player.introduced]


def arrive(play: Turn, command: Arrival) -> None:
    tale = play.state
    if command.player:
        player = tale.named_present(command.player)
        require(not player.introduced, AlreadyIntroduced(player=player.name))
    else:
        require(yet_to_arrive(tale), AllIntroduced())
        player = tale.player(yet_to_arrive(tale)[0])
    player.introduced, tale.introducing = True, player.id
    play.tell(Introduced(player=player.name, character=player.character))


def yet_to_give(tale: Tale) -> list[int]:
    return [] if tale.introducing is None else yet_to_give_to(tale, tale.player(tale.introducing))


def yet_to_give_to(tale: Tale, arrival: Explorer) -> list[int]:
    done = [arrival.id, *(one.giver for one in arrival.unattached)]
    return [player.id for player in tale.from_left_of(arrival.id) if arrival.introduced and player.id not in done]


def newcomer_is_gone(tale: Tale) -> bool:
    return tale.introducing is not None and tale.player(tale.introducing).attendance != "present"


def end_introduction(play: Turn) -> None:
    tale = play.state
    tale.strikable = [one for one in tale.strikable if one.player != tale.introducing]
    tale.introducing = None


def give_descriptor(play: Turn, command: Knows) -> None:
    tale = play.state
    require(command.other or tale.introducing is not None, NobodyIntroduced())
    player = tale.named_present(command.other) if command.other else tale.player(tale.introducing or 0)
    require(givers := yet_to_give_to(tale, player), OneDescriptorEach(player=player.name))
    giver = tale.named(play.seat).id if play.seat else givers[0]
    require(giver in givers, NoDescriptorToGive(player=player.name))
    descriptor = gambles.add_unattached(player, command.text, giver)
    tale.strikable.append(Strikable("descriptor", player.id, descriptor.number))
    play.tell(DescriptorGiven(player=player.name, number=descriptor.number, text=descriptor.text))


def tale_is_told(tale: Tale) -> bool:
    return tale.scenes_done and not tale.groups_called


def closing_toast(play: Turn) -> None:
    tale = play.state
    order = sorted(tale.present(), key=lambda player: -player.acclaim)
    tale.over, tale.epilogues, tale.strikable = True, [player.id for player in order], []
    play.tell(EpilogueOrder(scores=[{"name": p.name, "acclaim": p.acclaim} for p in order]))


def epilogue_teller(tale: Tale) -> Explorer:
    return tale.player(tale.epilogues[0])


def end_epilogue(play: Turn) -> None:
    play.state.epilogues.pop(0)


def epilogues_told(tale: Tale) -> bool:
    return not tale.epilogues


def begin_evening(play: Turn) -> None:
    evenings.begin_evening(play)
    for player in play.state.players:
        # A use bought with Acclaim and not yet taken is a negative count, and is kept.
        player.descriptor_uses_spent = {k: n for k, n in player.descriptor_uses_spent.items() if n < 0}
    play.tell(DescriptorsRefreshed())
    reports.recap(play)
    if play.state.clock.running:
        reports.where(play)
