"""The table's list of possible hazards."""

from state_machine.committee.commands.set_up import AddIdea, RemoveIdea, RenameIdea
from state_machine.committee.events.set_up import IdeaAdded, IdeaRemoved, IdeaRenamed
from state_machine.committee.events.story import IdeaOffered, NoIdeas
from state_machine.committee.reasons.set_up import NoSuchIdea
from state_machine.committee.state import Position, Turn
from state_machine.messages import ListFull, require

MOST_IDEAS = 100


def add(play: Turn, command: AddIdea) -> None:
    ideas = play.state.expedition.ideas
    require(len(ideas) < MOST_IDEAS, ListFull(MOST_IDEAS))
    ideas.append(command.text)
    play.tell(IdeaAdded(len(ideas), command.text))


def _number_of(ideas: list[str], idea: Position) -> int:
    number = len(ideas) if idea == "last" else idea
    require(1 <= number <= len(ideas), NoSuchIdea(len(ideas)))
    return number


def rename(play: Turn, command: RenameIdea) -> None:
    ideas = play.state.expedition.ideas
    number = _number_of(ideas, command.idea)
    play.tell(IdeaRenamed(number, ideas[number - 1], command.text))
    ideas[number - 1] = command.text


def remove(play: Turn, command: RemoveIdea) -> None:
    ideas = play.state.expedition.ideas
    number = _number_of(ideas, command.idea)
    play.tell(IdeaRemoved(number, ideas.pop(number - 1)))


def offer(play: Turn) -> None:
    expedition = play.state.expedition
    if not expedition.ideas:
        play.tell(NoIdeas())
        return
    play.tell(IdeaOffered(expedition.ideas[expedition.ideas_offered % len(expedition.ideas)]))
    expedition.ideas_offered += 1
