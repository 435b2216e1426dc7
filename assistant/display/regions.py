"""What each view makes of a snapshot: the HTML of each part of its page, by its element's id."""

from dataclasses import replace
from itertools import groupby, islice

from assistant.conversation.hints import legal_hints
from assistant.display import pages, table_matters
from assistant.display.forms import name_of
from assistant.display.guard import Access
from assistant.display.menus import Menu
from assistant.display.snapshot import SEATS_VIEW, TABLE_VIEW, Snapshot
from assistant.games.board import Board, Panel
from assistant.games.buttons import Dice, lead
from state_machine.messages import KEEPER

_MOST_HINTS = 5


def regions_of(snapshot: Snapshot, view: str, access: Access) -> dict[str, str]:
    seat = snapshot.seat(view) or ""
    snapshot = snapshot.seen_by(seat)
    board = _board(snapshot)
    seats = pages.part("board.seats", snapshot.state.members(), access.query, seat)
    regions = {"captions": pages.part("board.captions", snapshot.latest_captions()), "seats": seats}
    regions["notices"] = pages.part("board.notices", table_matters.notices(snapshot.state))
    if view == TABLE_VIEW:
        by_column = groupby(sorted(board.panels, key=lambda panel: panel.column), lambda panel: panel.column)
        columns = {0: list[Panel]()} | {number: list(panels) for number, panels in by_column}
        hints = legal_hints(snapshot.game, snapshot.state, snapshot.arming, snapshot.phrases)
        return regions | {
            "heading": pages.part("board.heading", board, snapshot.prompt),
            "figures": pages.part("board.figures", board.figures),
            "cards": pages.part(
                "board.columns", columns.values(), [*islice(hints, _MOST_HINTS)], board.drawing, snapshot.wake_word
            ),
        }
    menu = Menu(snapshot, seat)
    groups, question = menu.groups(), snapshot.questions.get(seat)
    asking = [lead(question.text, *menu.question())] if question else []
    is_for_box = bool(question and question.is_own)
    leading = [*asking * (not is_for_box), *(one for one in groups if one.leads)]
    regions |= {
        "now": pages.part("buttons.leading", leading, snapshot.push_to_talk and seat),
        "groups": pages.part("buttons.folded", [one for one in groups if not (one.leads or one.is_on_the_desk)]),
        "care": pages.part("buttons.form", table_matters.X_CARD) if snapshot.has_game else "",
    }
    if view == SEATS_VIEW:
        return regions
    panels = _own_panels(snapshot, board, seat)
    taps_dice = any(isinstance(field, Dice) for group in groups for one in group.buttons for field in one.fields)
    return regions | {
        "heading": pages.part("board.heading", board, snapshot.prompt),
        # A roll's numbers are on its card, below the buttons, where they move nothing as they come and go.
        "figures": pages.part("board.figures", [one for one in board.figures if not one.is_of_a_roll]),
        "who": pages.part("board.who", name_of(seat) or snapshot.game.title),
        "asked": pages.part("buttons.leading", asking * is_for_box, False),
        "desk": pages.part("buttons.folded", [one for one in groups if one.is_on_the_desk]),
        "dice": pages.part("board.panels", [] if taps_dice else [one for one in panels if one.dice]),
        "cards": pages.part(
            "board.panels", [*(one for one in panels if not one.dice), *table_matters.records(snapshot.state)]
        ),
    }


def _board(snapshot: Snapshot) -> Board:
    board = snapshot.game.board(snapshot.state.for_table())
    if snapshot.roll_is_fresh:
        return board
    figures = [one for one in board.figures if not one.fades]
    return replace(board, figures=figures, panels=[one for one in board.panels if not one.fades])


def _own_panels(snapshot: Snapshot, board: Board, seat: str) -> list[Panel]:
    game, state = snapshot.game, snapshot.state
    log = [Panel(board.drawing.title, board.drawing.ask, board.drawing.facts)] if board.drawing else []
    if seat == KEEPER:
        sheets = [
            replace(panel, title=f"{one.name}, as {panel.title}" if one.character else one.name)
            for one in state.present()
            for panel in game.sheet(state, one.name)[:1]
        ]
        return [*(one for one in board.panels if not one.is_on_the_desk), *log, *sheets]
    own = game.sheet(state, seat)
    return [*own, *(panel for panel in board.panels if panel not in own and not panel.is_for_television), *log]
