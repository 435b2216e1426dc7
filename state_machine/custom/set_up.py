"""Making a game by voice, with no table file."""

from state_machine.custom.state import Story
from state_machine.messages import Prompt
from state_machine.procedure import Rule, Shortcut

RULES: list[Rule[Story]] = []
SHORTCUTS: list[Shortcut] = []


def blank_game() -> Story:
    return Story(title="Our Story")


def prompt(game: Story) -> Prompt | None:
    return None
