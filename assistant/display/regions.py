"""What each view makes of a snapshot: the HTML of each part of its page, by its element's id."""

from dataclasses import replace
from itertools import groupby

from assistant.display import pages, table_matters
from assistant.display.forms import name_of
from assistant.display.guard import Access
from assistant.display.menus import menu_for
from assistant.display.snapshot import SEATS_VIEW, TABLE_VIEW, Snapshot
from assistant.games.board import Board, Panel
from assistant.games.buttons import Dice
from state_machine.messages import KEEPER


def regions_of(snapshot: Snapshot, view: str, access: Access) -> dict[str, str]:
    seat = snapshot.seat(view) or ""
    snapshot = snapshot.seen_by(seat)
    board = _board(snapshot)
    seats = pages.part("board.seats", snapshot.state.members(), access.query, seat)
    regions = {"captions": pages.part("board.captions", snapshot.latest_captions()), "seats": seats}
    regions["notices"] = pages.part("board.notices", table_matters.notices(snapshot.state))
    if view != SEATS_VIEW:
        regions["heading"] = pages.part("board.heading", board, snapshot.prompt)
        regions["figures"] = pages.part("board.figures", board.figures)
    if view == TABLE_VIEW:
        by_column = groupby(sorted(board.panels, key=lambda panel: panel.column), lambda panel: panel.column)
        columns = {0: list[Panel]()} | {number: list(panels) for number, panels in by_column}
        cards = pages.part("board.columns", columns.values(), snapshot.phrases, board.drawing, snapshot.wake_word)
        return regions | {"cards": cards}
    menu = menu_for(snapshot, seat)
    regions["now"] = pages.part("buttons.leading", [one for one in menu if one.leads], snapshot.push_to_talk and seat)
    regions["groups"] = pages.part("buttons.folded", [one for one in menu if not one.leads])
    if view == SEATS_VIEW:
        return regions
    panels = _own_panels(snapshot, board, seat)
    taps_dice = any(isinstance(field, Dice) for group in menu for one in group.buttons for field in one.fields)
    return regions | {
        "who": pages.part("board.who", name_of(seat) or snapshot.game.title),
        "care": pages.part("buttons.form", table_matters.X_CARD) if snapshot.has_game else "",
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
        sheets = [panel for one in state.present() for panel in game.sheet(state, one.name)[:1]]
        return [*table_matters.secrets(state), *board.panels, *log, *sheets]
    own = game.sheet(state, seat)
    return [*own, *(panel for panel in board.panels if panel not in own), *log]
