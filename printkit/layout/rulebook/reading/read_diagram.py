"""Reads cells, boards and the steps of worked examples."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from printkit.base.colors import Color, parse_color
from printkit.base.units import parse_length
from printkit.layout.rulebook.reading.board import MAX_COLUMNS, MAX_ROWS, Backdrop, Board, BoardCell, Overlay
from printkit.layout.rulebook.reading.document import Step
from printkit.layout.rulebook.reading.figure_sizes import read_width
from printkit.layout.rulebook.reading.reader import MarkdownReader
from printkit.layout.rulebook.reading.settings import DirectiveSettings

CHANGE_KEYS = ("place", "piles")
OVERLAY_KEYS = ("arrows", "shade", "marks")
_LEAST_INSIDE_RIM = 0.05  # of the piece


def read_cell(
    reader: MarkdownReader, settings: DirectiveSettings, key: str, typed: object
) -> BoardCell | None:
    if isinstance(typed, dict):
        return _cell_from_table(reader, settings.inner(key, typed))
    if not isinstance(typed, str):
        hint = 'Write a card\'s name, "?", "icon:NAME", "" or { text = "words" }.'
        settings.error(key, f"{typed!r} is not a cell", hint)
        return None
    name = typed.strip()
    if not name:
        return None
    if name.startswith("icon:"):
        return BoardCell(icon=name.removeprefix("icon:").strip())
    face_down = name.startswith("?")
    name = name.removeprefix("?").strip()
    return BoardCell(
        card=settings.attempt(key, name, reader.names.card) if name else None, face_down=face_down
    )


def read_cells(
    reader: MarkdownReader, settings: DirectiveSettings, key: str, typed: object
) -> tuple[BoardCell, ...]:
    listed = typed if isinstance(typed, list) else [typed]
    return tuple(cell for each in listed if (cell := read_cell(reader, settings, key, each)))


def _cell_from_table(reader: MarkdownReader, table: DirectiveSettings) -> BoardCell:
    table.allow("a cell", ("card", "face", "icon", "text", "color", "turn", "faded"))
    name, color = table.get("card", str, ""), table.get("color", str, "")
    return BoardCell(
        card=table.attempt("card", name, reader.names.card) if name else None,
        face_down=table.choice("face", ("up", "down")) == "down",
        icon=table.get("icon", str, "").removeprefix("icon:"),
        text=_words(reader, table, "text", table.get("text", str, "")),
        color=table.attempt("color", color, parse_color) if color else None,
        turn=table.get("turn", float, 0.0),
        faded=table.get("faded", bool, False),
    )


def _words(reader: MarkdownReader, settings: DirectiveSettings, key: str, typed: str) -> str:
    return reader.passage(typed, settings.at(key)).text if typed else ""


def read_board(reader: MarkdownReader, settings: DirectiveSettings) -> Board | None:
    grid = settings.get("grid", list, [])
    if not all(isinstance(row, list) for row in grid):
        settings.error("grid", "'grid' must be a list of rows", 'Write it like [["A", "B"], ["C", ""]].')
        return None
    columns = settings.get("columns", int, max(map(len, grid), default=0))
    rows = settings.get("rows", int, len(grid))
    if not (1 <= columns <= MAX_COLUMNS and 1 <= rows <= MAX_ROWS):
        hint = f"Give it a 'grid', or 'columns' (1 to {MAX_COLUMNS}) and 'rows' (1 to {MAX_ROWS})."
        settings.error("grid", f"a diagram cannot have {columns} columns and {rows} rows", hint)
        return None
    if grid and (len(grid) != rows or any(len(row) != columns for row in grid)):
        hint = 'Fill the empty squares with "".'
        settings.error("grid", f"the grid is not {rows} rows of {columns} cells each", hint)
        return None
    board = Board(
        columns=columns, rows=rows, from_bottom=settings.choice("first_row", ("top", "bottom")) == "bottom"
    )
    cells = {
        board.square(x, y): cell
        for y, row in enumerate(grid)
        for x, typed in enumerate(row)
        if (cell := read_cell(reader, settings, "grid", typed))
    }
    return _changed(reader, settings, replace(board, cells=cells))


def read_backdrop(reader: MarkdownReader, settings: DirectiveSettings) -> Backdrop | None:
    """`board` is a piece's name, or a table that also says where its squares lie."""
    if "board" not in settings.table:
        return None
    typed = settings.table["board"]
    table = settings.inner("board", typed if isinstance(typed, dict) else {"piece": typed})
    table.allow("'board'", ("piece", "rim", "marker"))
    if not table.table.get("piece"):
        settings.error("board", "'board' names no piece", 'Write board = { piece = "Board", rim = 10 }.')
    names = {key: table.get(key, str, "") for key in ("piece", "marker")}
    piece, marker = (
        table.attempt(key, name, reader.names.card) if name else None for key, name in names.items()
    )
    typed_rim = table.table.get("rim", 0)
    words = [*map(str, typed_rim)] if isinstance(typed_rim, list) else str(typed_rim).split()
    if not 1 <= len(words) <= 4:
        table.error("rim", "'rim' takes one to four lengths", "Their order is top, right, bottom, left.")
        return None
    sides = [table.attempt("rim", word, parse_length) or 0.0 for word in words]
    top, right = sides[0], sides[len(sides) > 1]
    bottom, left = sides[2] if len(sides) > 2 else top, sides[3] if len(sides) > 3 else right
    if piece is None:
        return None
    room = min((piece.size.width - left - right) / piece.size.width, 1 - (top + bottom) / piece.size.height)
    if min(sides) < 0 or room < _LEAST_INSIDE_RIM:
        hint = "The rim is the room between the piece's edge and its squares, in mm."
        table.error("rim", f"'{piece.label}' has no room for its squares with this rim", hint)
        return None
    return Backdrop(piece=piece, rim=(top, right, bottom, left), marker=marker)


def _changed(reader: MarkdownReader, settings: DirectiveSettings, board: Board) -> Board:
    cells, piles = dict(board.cells), dict(board.piles)
    for block, typed in settings.get("place", dict, {}).items():
        cell = read_cell(reader, settings, "place", typed)
        for square in settings.attempt("place", block, board.block) or ():
            if cell:
                cells[square] = cell
            else:
                cells.pop(square, None)
    for label, typed in settings.get("piles", dict, {}).items():
        piles[reader.words(label, settings.at("piles"), "label of a pile")] = read_cells(
            reader, settings, "piles", typed
        )
    return replace(board, cells=cells, piles=piles)


def _squares(settings: DirectiveSettings, key: str, board: Board, value: object = None) -> tuple[str, ...]:
    places = (settings.attempt(key, typed, board.locate) for typed in settings.strings(key, value))
    return tuple(board.square(*place) for place in places if place)


def read_overlay(reader: MarkdownReader, settings: DirectiveSettings, board: Board) -> Overlay:
    arrows = []
    for arrow in settings.get("arrows", list, []):
        if not isinstance(arrow, list) or len(arrow) < 2:
            settings.error("arrows", "an arrow needs two squares or more", 'Write [["a1", "b2"]].')
        else:
            arrows.append(_squares(settings, "arrows", board, arrow))
    marks = {
        square: _words(reader, settings, "marks", str(mark))
        for block, mark in settings.get("marks", dict, {}).items()
        for square in settings.attempt("marks", block, board.block) or ()
    }
    return Overlay(
        path=_squares(settings, "path", board),
        arrows=tuple(arrows),
        shade=_shade(settings, board),
        marks=marks,
    )


def _shade(settings: DirectiveSettings, board: Board) -> dict[str, Color | None]:
    typed = settings.table.get("shade")
    colors: dict[str, Color | None]
    if isinstance(typed, dict):
        colors = {block: settings.attempt("shade", str(color), parse_color) for block, color in typed.items()}
    else:
        colors = dict.fromkeys(settings.strings("shade"))
    return {
        square: color
        for block, color in colors.items()
        for square in settings.attempt("shade", block, board.block) or ()
    }


def read_view(
    settings: DirectiveSettings, board: Board, overlay: Overlay, *paths: Sequence[str]
) -> tuple[str, ...]:
    """The squares that a picture shows, which must hold all that is drawn over them."""
    block = settings.get("view", str, "")
    view = (settings.attempt("view", block, board.block) if block else None) or board.squares
    for square in sorted({*overlay.marks, *overlay.path, *chain(*overlay.arrows, *paths)} - set(view)):
        settings.error("view", f"the view leaves out {square}, which has an arrow or a mark", "Widen it.")
    return tuple(view)


def read_steps(
    reader: MarkdownReader, settings: DirectiveSettings, board: Board, data: dict[str, Any]
) -> tuple[Step, ...]:
    steps = []
    for step in settings.tables("step"):
        step.allow("a step", ("text", "to", "show", "view", "width", "data", *CHANGE_KEYS, *OVERLAY_KEYS))
        board = _changed(reader, step, board)
        own, show = step.get("data", dict, {}), step.get("show", bool, False)
        for key in ("view", "width", *OVERLAY_KEYS):
            if key in step.table and not show:
                step.error(key, f"'{key}' has no picture to go on", "Add show = true to the step.")
        overlay = read_overlay(reader, step, board)
        view = read_view(step, board, overlay)
        steps.append(
            Step(
                blocks=reader.blocks(step.get("text", str, ""), step.at("text"), data | own),
                board=board,
                overlay=overlay,
                to=_squares(step, "to", board),
                show=show,
                view=view,
                width=read_width(step),
                data=own,
                position=step.extent.where(),
            )
        )
    return tuple(steps)
