"""Why Public Access refuses a command."""

from state_machine.messages import Reason
from state_machine.public_access.facts import Label


class KeeperComesLater(Reason, frozen=True): ...


class AlreadyInPhase(Reason, frozen=True):
    phase: str


class FocusOwed(Reason, frozen=True):
    players: list[str]


class AlreadyAnswered(Reason, frozen=True):
    number: int


class TooFewClues(Reason, frozen=True):
    complexity: int
    needed: int
    found: int


class MoreThanFound(Reason, frozen=True):
    found: int


class NoQuestionReady(Reason, frozen=True): ...


class NoKeyLeft(Reason, frozen=True):
    player: str


class KeyFull(Reason, frozen=True):
    player: str
    key: str


class WhichKey(Reason, frozen=True):
    asks_for = "key"


class BoxNotFree(Reason, frozen=True):
    boxes: list[int]


class NoPromptOwed(Reason, frozen=True):
    player: str


class NothingOwed(Reason, frozen=True): ...


class PromptsFirst(Reason, frozen=True):
    player: str


class NoAdvancement(Reason, frozen=True):
    player: str


class AbilityAtItsHighest(Reason, frozen=True):
    player: str
    ability: str
    highest: int


class AlreadySaidYes(Reason, frozen=True):
    player: str
    number: int


class ElectiveCount(Reason, frozen=True):
    count: int


class NoSuchItem(Reason, frozen=True):
    player: str
    marked: bool


class WhichItem(Reason, frozen=True):
    asks_for = "number"
    player: str


class AdvantageHeld(Reason, frozen=True):
    player: str


class NoSuchEntry(Reason, frozen=True):
    player: str
    kind: str
    count: int


class WhichEntry(NoSuchEntry, frozen=True):
    asks_for = "number"


class NoMystery(Reason, frozen=True): ...


class WhichMystery(Reason, frozen=True):
    asks_for = "mystery"
    mysteries: list[Label]


class NoSuchMystery(Reason, frozen=True):
    number: int


class MysteryIsResolved(Reason, frozen=True):
    number: int


class NotResolved(Reason, frozen=True): ...


class ThreeMysteries(Reason, frozen=True): ...


class NotPresented(Reason, frozen=True):
    number: int


class NoneWaiting(Reason, frozen=True): ...


class NoSuchQuestion(Reason, frozen=True):
    mystery: int
    count: int


class WhichQuestion(NoSuchQuestion, frozen=True):
    asks_for = "question"


class WhatComplexity(Reason, frozen=True):
    asks_for = "complexity"


class NoOpportunity(Reason, frozen=True): ...


class WhichOpportunity(Reason, frozen=True): ...


class NoClueYet(Reason, frozen=True): ...


class NoSuchClue(Reason, frozen=True):
    mystery: int
    count: int


class WhichClue(Reason, frozen=True):
    asks_for = "clue"


class ClueIsThere(Reason, frozen=True):
    mystery: int
