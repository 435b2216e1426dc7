"""Why an introduction, a veto or an entry in the log is refused."""

from state_machine.committee.events.parts import Label
from state_machine.messages import Reason


class AlreadyIntroduced(Reason, frozen=True):
    player: str


class AllIntroduced(Reason, frozen=True): ...


class NobodyIntroduced(Reason, frozen=True): ...


class OneDescriptorEach(Reason, frozen=True):
    player: str


class NoDescriptorToGive(Reason, frozen=True):
    player: str


class NothingToVeto(Reason, frozen=True): ...


class OwnVeto(Reason, frozen=True):
    player: str


class NoSuchElement(Reason, frozen=True):
    element: Label


class ElementDestroyed(Reason, frozen=True):
    element: Label


class TwoElementsNeeded(Reason, frozen=True): ...


class AlreadyConnected(Reason, frozen=True): ...


class NotConnected(Reason, frozen=True): ...


class OnlyAtSite(Reason, frozen=True):
    element: Label
