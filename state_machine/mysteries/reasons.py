"""Why a command about a mystery is refused."""

from state_machine.messages import Reason
from state_machine.mysteries.facts import Label


class AlreadyAnswered(Reason, frozen=True):
    number: int


class TooFewClues(Reason, frozen=True):
    complexity: int
    needed: int
    found: int


class MoreThanFound(Reason, frozen=True):
    found: int


class NoQuestionReady(Reason, frozen=True): ...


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
