"""The parts that several events, refusals and prompts are made of."""

from typing import TypedDict

from state_machine.mysteries.facts import Label


class RewardsDue(Label):
    rewards: str


class OwedPrompt(TypedDict):
    player: str
    key: str
    box: int


class DueMove(TypedDict):
    player: str
    text: str


class Troubles(TypedDict):
    player: str
    conditions: list[str]
