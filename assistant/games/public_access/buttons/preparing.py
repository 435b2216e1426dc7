"""The Keeper's buttons for what the table has yet to learn."""

from collections.abc import Iterator

from assistant.games.buttons import Button, Group, Option, Pick, Words, numbered
from assistant.games.public_access.views import mystery_title
from assistant.games.two_dice import keepers_buttons
from state_machine.public_access.commands import (
    NewQuestion,
    PrepareMystery,
    RemoveMystery,
    RemoveQuestion,
    RenameMystery,
    SetComplexity,
    WordOpportunity,
    WordPrompt,
    WordQuestion,
    WordRewards,
)
from state_machine.public_access.state import Campaign


def _mystery(game: Campaign, among: list[int]) -> Pick:
    options = [Option(mystery_title(game, number), number) for number in among]
    return Pick("mystery", "Mystery", options, game.preparing or (options[0].value if options else None))


def groups(game: Campaign) -> Iterator[Group]:
    standing = sorted([*game.active_numbers(), *game.waiting_numbers()])
    yield from keepers_buttons.groups(game, [_mystery(game, standing)] if standing else [])
    rewards = Button(
        "Note the Rewards", WordRewards.intent, fields=[_mystery(game, standing), Words("text", "Rewards")]
    )
    naming = Button("Prepare a mystery", PrepareMystery.intent, fields=[Words("text", "Its name")], timeless=True)
    yield Group("Prepare mysteries", [naming, rewards])
    for number in game.waiting_numbers():
        yield Group(f"Prepare mystery {number}", _for_mystery(game, number))
    if game.tape is None:
        prompt = Pick("number", "Prompt", numbered(range(1, max([7, *game.next_tape]) + 2)), len(game.next_tape) + 1)
        wording = Button("Prepare a prompt", WordPrompt.intent, fields=[Words("text", "Its words"), prompt])
        yield Group("Prepare a tape", [wording])


def _for_mystery(game: Campaign, number: int) -> list[Button]:
    mystery, its = game.mysteries[number - 1], {"mystery": number}
    options = [Option(f"Question {place}", place, one.text) for place, one in enumerate(mystery.questions, 1)]
    question = Pick("question", "Question", options, len(options) or None)
    complexity = Pick("complexity", "Complexity", numbered(range(1, 9)))
    return [
        Button("Prepare a Question", NewQuestion.intent, its, [Words("text", "Its words"), complexity]),
        Button("Prepare its Opportunity", WordOpportunity.intent, its, [question, Words("text", "The Opportunity")]),
        Button("Reword a prepared Question", WordQuestion.intent, its, [question, Words("text", "Its new words")]),
        Button("Set a prepared Complexity", SetComplexity.intent, its, [question, complexity]),
        Button("Remove a prepared Question", RemoveQuestion.intent, its, [question]),
        Button("Rename the prepared mystery", RenameMystery.intent, its, [Words("text", "Its name", mystery.name)]),
        Button("Remove the prepared mystery", RemoveMystery.intent, its),
    ]
