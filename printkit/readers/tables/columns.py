"""Decides which column holds what."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from printkit.base.findings import Findings
from printkit.base.names import listed
from printkit.readers.grid import column_letters
from printkit.readers.tables.counts import is_ambiguous_heading, may_be_copies, may_be_money, why_not_copies
from printkit.readers.tables.groups import is_generic_name
from printkit.readers.tables.header import HeadedTable
from printkit.readers.tables.header_words import (
    CONTENT_KEYS,
    FIELD_PREFIX,
    SETTING_KEYS,
    Match,
    asks_for_rules,
    field_key,
    fold,
    header_meanings,
    header_weight,
    words_of,
)
from printkit.readers.tables.languages import TranslatedColumn, translation_columns
from printkit.readers.tables.mapping import find_column, map_flag
from printkit.readers.tables.roles import heads_working_notes
from printkit.readers.tables.settings import are_settings
from printkit.readers.values import (
    are_codes,
    are_labels,
    is_address,
    is_image_name,
    is_nested,
    is_numeric,
    is_prose,
    is_sentence,
    is_title,
    mean_length,
    share,
)

FOCUS_HEADING = "printkit.focus"
_KEYS = (*CONTENT_KEYS, *SETTING_KEYS)
_NUMBERS_THE_CARDS = re.compile(r"(?i)#|\b(?:no|nr|num|number)\b")
# With one of these in it, a heading such as 'Artist name' or 'Damage type' is about something else.
_OTHER_SUBJECTS = frozenset(
    "file image img art artist author illustrator designer creator set deck back font color colour size "
    "player icon template sub damage cost notes note comment comments remarks".split()
)
_MARKS: dict[str | None, str] = {",": "commas", "，": "commas", ";": "semicolons"}


@dataclass
class Columns:
    keys: dict[str, int] = field(default_factory=dict)
    """A card's reserved keys, each to its column."""
    fields: dict[str, int] = field(default_factory=dict)
    translations: dict[int, TranslatedColumn] = field(default_factory=dict)
    focus: int | None = None
    """The column in which the preview keeps how each card's picture is framed."""


def choose_columns(table: HeadedTable, mapped: Mapping[str, str], findings: Findings) -> Columns:
    """What `mapped` (the user's --map) says; the rest by the headings, and failing those by the cells."""
    chooser = _Chooser(table, findings)
    chooser.use_mapped(mapped)
    chosen, in_order = chooser.chosen, chooser.free
    chosen.translations = translation_columns(table, {*chosen.keys.values(), *chosen.fields.values()})
    chooser.free = {column: None for column in in_order if column not in chosen.translations}
    for column in [column for column in chooser.free if table.heading(column) == FOCUS_HEADING]:
        chooser.chosen.focus = column
        del chooser.free[column]
    for key in ("count", "name", "type", "flavor", "text", "image"):
        chooser.by_heading(key)
    for key in SETTING_KEYS:
        if key != "id" or "name" in chooser.settled:  # else the ids may be all the names there are
            chooser.setting(key)
    chooser.by_cells()
    chooser.free = {c: None for c in in_order if c in chooser.free or c in chosen.translations}
    chooser.name_fields()
    return chooser.chosen


class _Chooser:
    def __init__(self, table: HeadedTable, findings: Findings) -> None:
        self.table, self.findings = table, findings
        self.cells = {column: table.values(column) for column in table.columns()}
        self.free = dict.fromkeys(self.cells)
        self.private = {column for column in self.cells if heads_working_notes(table.heading(column))}
        """Columns such as Playtest feedback, which are never guessed to be a card's name or text."""
        self.chosen = Columns()
        self.settled: set[str] = set()
        self.meanings = header_meanings({column: table.heading(column) for column in self.cells})

    def take(self, key: str, column: int) -> None:
        self.chosen.keys[key] = column
        self.settled.add(key)
        self.free.pop(column, None)

    def doubt(self, message: str, column: int, hint: str) -> None:
        self.findings.warning("ambiguous-column", message, self.table.top_of(column), hint)

    def use_mapped(self, mapped: Mapping[str, str]) -> None:
        for typed, wanted in mapped.items():
            key = {"flavour": "flavor"}.get(typed.lower(), typed.lower())
            if key not in _KEYS:
                column = self.chosen.fields[typed.removeprefix(FIELD_PREFIX)] = find_column(
                    self.table, typed, wanted
                )
                self.free.pop(column, None)
            elif wanted:
                self.take(key, find_column(self.table, key, wanted))
            self.settled.add(key)

    def by_heading(self, key: str) -> None:
        if key in self.settled:
            return
        matches = {
            c: match for c in self.free if c not in self.private and (match := self.meanings[c].get(key))
        }
        matches = {c: match for c, match in matches.items() if self.fits(key, c, match)}
        # An empty column must not hide a full one, unless it is called just what we call it.
        used = {c: match for c, match in matches.items() if self.cells[c] or match == Match.EXACT}
        matches = used or matches
        best = [column for column, match in matches.items() if match == max(matches.values())]
        if key == "count":
            self.count_among(matches)
        elif len(best) > 1 and matches[best[0]] == Match.PART and key != "name":
            # 'Good effect' and 'Bad effect' keep their meaning only as fields, under their labels.
            self.settled.add(key)
        elif best:
            column = self.likeliest_text(best) if key == "text" else best[0]
            if key == "name" and (title := self.better_name(column, matches)) is not None:
                column, best = title, [title]
            self.take(key, column)
            if len(best) > 1 and key in ("name", "text"):
                self.rivals(key, column, best)

    def name_beside_labels(self, labels: int, candidates: Iterable[int]) -> int | None:
        """The column of real names, where the one that is called Name holds labels such as 'Slot A'."""
        if not are_labels(self.cells[labels]):
            return None
        for column in candidates:
            cells = self.cells[column]
            is_full = len(cells) * 5 >= len(self.cells[labels]) * 4 and share(cells, is_prose) < 0.5
            if self.meanings[column]["name"] >= Match.USUAL and is_full and not are_labels(cells):
                self.replaced_name(labels, column, f"holds labels such as '{self.cells[labels][0]}'")
                return column
        return None

    def better_name(self, headed: int, matches: dict[int, Match]) -> int | None:
        """A column of titles, where the one with a name's heading holds labels, sentences or gaps."""
        cells, match, heading = self.cells[headed], matches[headed], self.table.title(headed)
        if (title := self.name_beside_labels(headed, matches)) is not None or match == Match.EXACT:
            return title
        title = next((c for c in self.free if c != headed and self.holds_titles(c)), None)
        has_sentences = share(cells, is_sentence) > 0.5
        is_vague = match <= Match.LOOSE and not is_generic_name(heading)
        if title is None:
            if has_sentences and is_vague and match == Match.LOOSE and len(self.free) > 1:
                hint = f"Confirm that with {map_flag('name', heading)}, or choose another column."
                self.doubt(f"{heading} was taken for the name, though it holds sentences", headed, hint)
        elif match <= Match.LOOSE and (has_sentences or len(cells) * 2 < len(self.cells[title])):
            fault = "holds sentences" if has_sentences else "is mostly empty"
            self.replaced_name(headed, title, fault)
            return title
        elif (has_sentences or (is_vague and title < headed)) and matches.get(title) != match:
            self.rivals("name", headed, sorted([headed, title]))
        return None

    def holds_titles(self, column: int) -> bool:
        """Whether nearly every card has a few words of its own here, under a heading of no other meaning."""
        cells, heading = self.cells[column], self.table.heading(column)
        is_other = "name" not in self.meanings[column] and (self.meanings[column] or header_weight(heading))
        if is_other or column in self.private or heading.startswith(FIELD_PREFIX):
            return False
        if _OTHER_SUBJECTS & {*words_of(heading)} or share(cells, is_title) < 0.7 or are_labels(cells):
            return False
        if mean_length(cells) < 4:  # such as Roman numerals
            return False
        return len(set(cells)) * 5 >= len({tuple(row.cells) for row in self.table.rows}) * 4 > 4

    def replaced_name(self, headed: int, taken: int, fault: str) -> None:
        old, new = self.table.title(headed), self.table.title(taken)
        hint = f"Confirm that with {map_flag('name', new)}, or undo it with {map_flag('name', old)}."
        self.doubt(f"{old} {fault}, so {new} was taken for the name", taken, hint)

    def likeliest_text(self, columns: list[int]) -> int:
        """The first that is called text, if any is, and is not much terser than the rest."""
        columns = [c for c in columns if "text" in words_of(self.table.heading(c))] or columns
        sizes = {column: sum(map(len, self.cells[column])) for column in columns}
        return next(column for column in columns if sizes[column] * 2 >= max(sizes.values()))

    def is_varied(self, column: int) -> bool:
        """Whether most cards differ in this column, as they do in their names."""
        rows = {tuple(row.cells) for row in self.table.rows if row.cell(column)}
        return len(set(self.cells[column])) * 2 > len(rows)

    def rivals(self, key: str, taken: int, columns: list[int]) -> None:
        titles = [self.table.title(column) for column in columns]
        other = next(column for column in columns if column != taken)
        name = self.table.title(other) if len(set(titles)) == len(titles) else column_letters(other)
        message = f"{listed(titles)} could each be the {key}; {self.table.title(taken)} was taken"
        self.doubt(message, taken, f"Settle it with --map, as in {map_flag(key, name)}.")

    def fits(self, key: str, column: int, match: Match) -> bool:
        """Whether a column's cells bear out its heading."""
        cells, heading = self.cells[column], self.table.heading(column)
        numeric, pictures = share(cells, is_numeric), share(cells, is_image_name)
        if key == "image":
            if pictures > 0.5 or share(cells, lambda cell: cell.startswith("icon:")) > 0.5:
                return match == Match.EXACT or not {"back", "background"} & set(words_of(heading))
            is_note = share(
                cells, lambda cell: is_prose(cell) or fold(cell) in ("yes", "no", "true", "false")
            )
            return match >= Match.USUAL and is_note < 0.5
        if share(cells, is_nested) > 0.5:
            return False
        if key == "count":
            return numeric > 0.5 if match <= Match.LOOSE else True
        if key == "name" and _NUMBERS_THE_CARDS.search(heading) and are_codes(cells):
            return False
        if match == Match.USUAL and key == "type":
            return share(cells, is_prose) < 0.8  # 'Tip' is Turkish for type
        if match == Match.USUAL and (key in ("text", "flavor") or "count" in self.meanings[column]):
            return numeric < 0.8  # 'Nombre' is a name in Spanish and a number in French
        if match >= Match.USUAL:
            return True
        if (
            numeric > 0.5
            or pictures > 0.5
            or (match == Match.PART and _OTHER_SUBJECTS & {*words_of(heading)})
        ):
            return False
        if key in ("text", "flavor"):
            is_description = match == Match.LOOSE and fold(heading) not in ("power", "pouvoir", "action")
            return is_description or mean_length(cells) >= 12
        return key != "name" or self.is_varied(column)

    def count_among(self, matches: dict[int, Match]) -> None:
        columns = sorted(matches, key=lambda c: (-matches[c], is_ambiguous_heading(self.table.heading(c))))
        reasons = {c: why_not_copies(self.table.heading(c), self.cells[c]) for c in columns}
        sound = [c for c in columns if not reasons[c] and matches[c] > Match.PART]
        if sound:
            self.take("count", sound[0])
            least = min(Match.USUAL, matches[sound[0]])
            rivals = [c for c in sound[1:] if matches[c] >= least and self.cells[c]]
            if any(self.cells[column] != self.cells[sound[0]] for column in rivals):
                self.rivals("count", sound[0], [sound[0], *rivals])
            elif may_be_money(title := self.table.heading(sound[0]), self.cells[sound[0]]):
                message = f"the column {title} was taken for the copies, but could be each card's worth"
                hint = f"Confirm that with {map_flag('count', title)}; if it is not, --map count= says so."
                self.doubt(message, sound[0], hint)
            return
        doubtful = [c for c in columns if matches[c] > Match.PART or self.says_copies(c)]
        doubtful += [c for c in self.free if may_be_copies(self.table.heading(c), self.cells[c])]
        for column in doubtful[:1]:
            title = self.table.title(column)
            reason = reasons.get(column) or "its heading could mean something else"
            hint = f"If it is the copies, add {map_flag('count', title)}; if not, --map count= says so."
            self.doubt(f"the column {title} was not taken for the number of copies: {reason}", column, hint)

    def says_copies(self, column: int) -> bool:
        return bool({"qty", "quantity", "copies"} & set(words_of(self.table.heading(column))))

    def setting(self, key: str) -> None:
        """A column called Size or Template is ours only if all its cells are values of ours."""
        for column in [] if key in self.settled else list(self.free):
            heading, cells = self.table.heading(column), self.cells[column]
            is_named = heading.casefold() == key or self.meanings[column].get(key, 0) >= Match.USUAL
            if is_named and cells and ((key == "id" and self.is_our_export()) or are_settings(key, cells)):
                self.take(key, column)
                return

    def is_our_export(self) -> bool:
        header = self.table.header
        return header is not None and header.cells[:5] == list(CONTENT_KEYS[:5])

    def by_cells(self) -> None:
        own = {c: self.cells[c] for c in self.free if not self.table.heading(c).startswith(FIELD_PREFIX)}
        pictures = [column for column, cells in own.items() if share(cells, is_image_name) > 0.8]
        if len(pictures) == 1 and "image" not in self.settled:
            self.take("image", pictures[0])
        full = {
            column: cells
            for column, cells in own.items()
            if len(cells) * 2 >= len(self.table.rows)
            and column not in self.private
            and share(cells, lambda cell: is_numeric(cell) or is_image_name(cell) or is_address(cell)) < 0.5
            and share(cells, is_nested) <= 0.5
        }
        prose = [column for column, cells in full.items() if share(cells, is_prose) > 0.5]
        if "name" not in self.settled:
            names = [column for column in full if column not in prose and self.is_varied(column)]
            if names and are_codes(self.cells[names[0]]):
                names = [column for column in names if self.holds_titles(column)] or names
            self.guess_name(names)
        prose = [c for c in prose if _OTHER_SUBJECTS.isdisjoint(words_of(self.table.heading(c)))]
        asked = [c for c in own if c in self.free and own[c] and asks_for_rules(self.table.heading(c))]
        if prose and len(asked) == 1 and "text" not in self.settled:
            self.take("text", asked[0])
        if prose and "text" not in self.settled:
            self.take("text", column := max(prose, key=lambda column: mean_length(self.cells[column])))
            if prose[1:] and self.table.heading(column):
                message = f"{self.table.title(column)} was taken for the text, so its heading is not printed"
                self.doubt(
                    message, column, "To print it under its heading, like the others, add --map text=."
                )

    def guess_name(self, candidates: list[int]) -> None:
        table = self.table
        if candidates:
            self.take("name", candidates[0])
        if table.header is None:
            taken = f"column {table.title(candidates[0])}" if candidates else "no column"
            message = (
                f"{table.grid.file.name} has no header row that printkit knows, so every row is a card, "
            )
            message += f"and {taken} was taken for the name"
            hint = "Say what the columns hold, as in --map name=A --map count=B, or add a header row."
            if (mark := table.grid.finder and table.grid.finder.separator) in _MARKS:
                message += f"; its lines were split at their {_MARKS[mark]}"
                hint += " If each line is one card, put the line Text above them."
            elif mark == "\0" and any("," in row.cell(0) for row in table.rows):
                message += "; its lines were kept whole, and not split at their commas"
        elif not candidates:
            message = "no column could be the cards' name, so they have none"
            example = map_flag("name", table.title(next(iter(self.free or self.cells))))
            hint = f"Choose one, as in {example}, or say that there is none with --map name=."
        else:
            title = table.title(candidates[0])
            message = f"no column is called Name, so {title} was taken for it"
            hint = f"Confirm that with {map_flag('name', title)}, or choose another column."
        self.doubt(message, candidates[0] if candidates else next(iter(self.cells)), hint)

    def name_fields(self) -> None:
        fields = self.chosen.fields = {key: c for key, c in self.chosen.fields.items() if self.cells[c]}
        for column in self.free:
            if self.cells[column]:
                base = field_key(self.table.heading(column)) or f"column_{column_letters(column).lower()}"
                key, number = base, 1
                while key in fields:
                    number += 1
                    key = f"{base}_{number}"
                fields[key] = column
