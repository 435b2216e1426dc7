"""Random lines from the phrase tables, legal and not, against what must always hold."""

import sys

import pytest
from hypothesis import HealthCheck, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from assistant.conversation import situation
from assistant.conversation.set_up import set_table, table_text
from assistant.files import table_file
from assistant.games.move_games.dice_file import written_dice
from assistant.hearing.word_graph import SEVERAL, WordGraph
from assistant.language.grammar.notation import Choice, Series, Slot
from assistant.language.grammar.slots import DICTATED
from assistant.language.text.words import UNKNOWN
from state_machine.formulas.styles import STYLES
from state_machine.messages import Draft, Refusal
from state_machine.rules import copy_of
from state_machine.state import Lull
from tests.support.table import Table, of_type, sample_table

NAMES = ["Alice", "Ben", "Clara", "Dmitri", "Erin", "Farouk", "Greta", "Hugo"]
TEXTS = ["Quentin", "Rosalind", "a brass key", "Shaken", "the red van"]
LINES_A_GAME = 220


def random_words(tree, graph, chance):
    if isinstance(tree, Choice):
        return random_words(chance.choice(tree.options), graph, chance)
    if isinstance(tree, Series):
        return " ".join(filter(None, (random_words(part, graph, chance) for part in tree.parts)))
    if not isinstance(tree, Slot):
        return tree if isinstance(tree, str) else ""
    if tree.source in (*DICTATED, "label"):
        return UNKNOWN
    values = [" ".join(words) for words in graph.values(SEVERAL.get(tree.source, tree.source))[:7]] or [""]
    return " and ".join(chance.choices(values, k=chance.randint(1, 3) if tree.source in SEVERAL else 1))


def random_line(table, chance):
    conversation = table.clerk.conversation
    game, arming = conversation.ledger.game, situation.arming(conversation)
    moving_on = [one for one in (*arming.answers, *game.rules.offered(table.state)) if one in arming.legal]
    any_intent = [one for one in game.book.phrases if one not in conversation.controls]
    intent = chance.choice(chance.choice([moving_on or any_intent] * 6 + [arming.legal] * 3 + [any_intent]))
    graph = WordGraph(game.book, arming.lists, with_endings=False)
    words = random_words(
        chance.choice([tree for trees in game.book.trees[intent].values() for tree in trees]), graph, chance
    )
    if intent == "faces" and (roll := table.state.pending_roll) and chance.randrange(5) < 4:
        faces = ("minus", "blank", "plus") if roll.is_fate else range(1, roll.sides + 1)
        words = " ".join(str(chance.choice(faces)) for _ in range(roll.count))
    return "Narrator, " + words.replace(UNKNOWN, chance.choice(TEXTS))


def without_pause(state):
    state = copy_of(state)
    state.clock.paused, state.lull = False, Lull()
    return state


class RandomPlay(RuleBasedStateMachine):
    """Hypothesis makes every choice, so a game that fails shrinks to the few lines that matter."""

    @initialize(data=st.data(), seed=st.integers(0, 255))
    def sit_down(self, data, seed):
        self.table = self.new_table(data.draw, seed)

    @rule(chance=st.randoms(use_true_random=False))
    def play_on(self, chance):
        table = self.table
        if chance.randrange(16) == 15:
            table.type(f"@wait {chance.choice([5, 25, 200])}")
        if table.state.lull.kind and not chance.randrange(3):
            table.type("Narrator, resume")
        save = table.clerk.ledger.save
        before, position, line = copy_of(table.state), save.position, random_line(table, chance)
        note(line)
        records = table.type(line)
        if of_type(records, "refused", "reason") and len(of_type(records, "heard", "text")) == 1:
            assert table.state == before
        if save.position == position + 1 and not chance.randrange(3):
            after = copy_of(table.state)
            table.type("Narrator, undo")
            assert without_pause(table.state) == without_pause(before)
            table.type("Narrator, redo")
            assert without_pause(table.state) == without_pause(after)
        if chance.randrange(20) == 19:
            written = table_file.from_text(table_text(table.clerk.ledger), "written table")
            assert len(set_table(table.clerk.ledger.game, written).players) == len(table.state.members())

    @invariant()
    def it_holds_and_can_be_shown(self):
        self.check(self.table.state)
        self.table.clerk.ledger.game.board(self.table.state)
        assert self.table.public["game"]

    def teardown(self):
        if hasattr(self, "table") and not sys.exception():
            self.play_to_the_end()

    def play_to_the_end(self):
        pass


def advance(table, goal, commands):
    """Take the first command that the rules allow, over and over, until the goal is met."""
    table.type("Narrator, resume")
    rules, state = table.clerk.ledger.game.rules, table.state
    for _ in range(3000):
        if goal(state):
            return
        for intent, slots in commands(state):
            try:
                after = rules.apply(state, Draft(intent, slots)).state
            except Refusal:
                continue
            if after != state:
                state = after
                break
        else:
            pytest.fail(f"stuck at {state.step}")
    pytest.fail(f"going round in circles at {state.step}")


def check_tale(tale):
    assert all(player.acclaim >= tale.settings.lowest_acclaim for player in tale.players)
    if hazard := tale.hazard:
        held = [die.id for hand in hazard.hands for die in hand.unused]
        used = [die.id for piece in hazard.pieces for die in piece.dice]
        assert len(set(held + used)) == len(held + used)


def toward_the_epilogues(tale):
    yield "set_setting", {"setting": "physical_dice", "value": False}
    if tale.step == "evening_over":
        yield "begin_evening", {}
    yield from ((intent, {}) for intent in ("skip_scene", "finish_set_up", "pass", "harrowing", "next", "confirm"))
    yield from (("difficulty", {"level": level}) for level in range(2, 7))
    yield "use_attribute", {"attribute": "daring"}
    yield "sand_ran_out", {}
    yield from ((intent, {"player": tale.present()[0].name}) for intent in ("half_full", "fullest"))
    yield from (("lose", {"resource": resource}) for resource in ("gear", "associations"))


class Committee(RandomPlay):
    check = staticmethod(check_tale)

    def new_table(self, draw, seed):
        table = Table("committee", {"players": NAMES[: draw(st.integers(2, 8))]}, seed=seed)
        if draw(st.integers(0, 3)) < 3:
            table.type("A toast to learning, travel and adventure")
        return table

    def play_to_the_end(self):
        advance(self.table, lambda tale: tale.step == "finished", toward_the_epilogues)


def check_campaign(game):
    assert len(game.active_numbers()) <= 3
    assert all(player.xp >= 0 for player in game.players)
    assert all(len(set(boxes)) == len(boxes) for player in game.players for boxes in player.boxes.values())
    if roll := game.last_roll:
        assert len(roll.kept) == 2 and all(roll.kept.count(face) <= roll.dice.count(face) for face in roll.kept)
        assert roll.clue is None or roll.clue.number <= len(game.clues_of(roll.clue.mystery))


def toward_another_dawn(game):
    if game.step == "evening_over":
        yield "begin_evening", {}
    yield from ((intent, {}) for intent in ("next", "next_prompt"))


class PublicAccess(RandomPlay):
    check = staticmethod(check_campaign)

    def new_table(self, draw, seed):
        players = NAMES[: draw(st.integers(2, 8))]
        return Table("public-access", sample_table("public-access") | {"players": players}, seed=seed)

    def play_to_the_end(self):
        day = self.table.state.day
        advance(self.table, lambda game: game.day >= day + 2, toward_another_dawn)


def check_story(game):
    tracks = [*game.clocks.values(), *(track for player in game.players for track in player.tracks.values())]
    assert all(0 <= track.marked <= track.size for track in tracks)
    assert (game.move is None) == (game.move_step == "no_move")


class Custom(RandomPlay):
    check = staticmethod(check_story)

    def new_table(self, draw, seed):
        return Table("custom", seed=seed)


class OwnDice(Custom):
    def new_table(self, draw, seed):
        game, other = (written_dice(draw(st.sampled_from([*STYLES.values()]))) for _ in range(2))
        return Table("custom", sample_table("pool") | {"dice": game, "moves": [{"name": "Climb", "dice": other}]})


@pytest.mark.parametrize(
    ("machine", "games"),
    [
        (Committee, 4),
        *(pytest.param(*one, marks=pytest.mark.thorough) for one in ((PublicAccess, 4), (Custom, 3), (OwnDice, 3))),
    ],
)
@pytest.mark.parametrize("times", [1, pytest.param(5, marks=pytest.mark.thorough)])
def test_random_play(machine, games, times):
    quick = settings(
        max_examples=games * times, stateful_step_count=LINES_A_GAME, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(machine, settings=quick)
