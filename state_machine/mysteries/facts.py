"""The parts that several events, refusals and prompts are made of."""

from typing import TypedDict


class Label(TypedDict):
    number: int
    name: str


class QuestionFacts(TypedDict):
    mystery: int
    number: int
    text: str
    complexity: int
    needed: int
    found: int
    answered: bool
    # Empty until the Question is answered.
    opportunity: str
    taken: bool
    big_man: bool


class MysteryFacts(Label):
    active: bool
    clues: list[str]
    questions: list[QuestionFacts]
