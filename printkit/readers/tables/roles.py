"""Decides which columns are for the designer alone, and which colour or illustrate the cards.

A heading alone settles little: a Status may be 'needs art' or 'Poisoned'. So most tests read the cells too.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from printkit.base.bundled.icon_set import icon_named
from printkit.base.names import slugify
from printkit.readers.tables.header_words import fold, words_of
from printkit.readers.values import are_labels, is_address, is_image_name, is_nested, is_numeric, share


def _any_of(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in fold(words).split()) + ")"


_NOTE = _any_of(
    "notes? comments? remarks? memo notiz notizen kommentare? anmerkung anmerkungen bemerkung bemerkungen "
    "commentaires? remarques? notas? comentarios? observaciones observações commenti uwagi notatki "
    "komentarz opmerking opmerkingen kommentar заметки примечание примечания комментарий комментарии "
    "備考 メモ 备注 비고"
)
_WORK = _any_of(
    "design designers? dev developers? playtest playtests playtesting playtesters? test testing balance "
    "balancing internal private author editor my art artist artwork image illustration implementation"
)
_ALWAYS = re.compile(
    rf"{_WORK} (?:s )?(?:{_NOTE}|prompt|brief|description|desc|direction|ideas?"
    r"|status|intent|feedback|goal|rationale)"
    rf"|{_NOTE} (?:for|to|from|on) (?:the )?(?:{_WORK}|self)|to ?dos?|fixme|change ?log"
    r"|changes|feedback|rationale"
    r"|(?:ai|midjourney) prompt|removed because|reason (?:for )?(?:change|removal|cut)"
    r"|(?:old|previous|former) (?:name|text|cost|effect)"
    r"|uuid|guid|slug|(?:sort|sorting|display|print) (?:order|key|index)|assigned to|assignee"
)
_NOTES = re.compile(rf"{_NOTE}(?: ?\d+)?|ideas?|thoughts|issues?")
_MUSIC = re.compile(r"(?:(?:[A-H]|do|re|ré|mi|fa|sol|la|si|ti)[#b♯♭]?\d?[ ,-]*){1,8}", re.IGNORECASE)
_WORK_TALK = re.compile(
    r"\?|\b(?:too (?:strong|weak|cheap|good|expensive)|op|nerf\w*|buff\w*|re-?test|playtest\w*|todo|tbd|maybe"
    r"|needs?|reword|rework|balanc\w+|placeholder|i|we)\b",
    re.IGNORECASE,
)
_STATUS = re.compile(
    rf"(?:\w+ )?{_any_of('status state stage progress statut état estado stato stan статус')}"
)
_PROGRESS = re.compile(
    r"(?:not |un)?"
    + _any_of(
        "done wip todo to_do tbd draft final finali[sz]ed finished completed? approved ok okay idea concept "
        "new cut removed deprecated pending review reviewed revised? rework redo test testing tested "
        "playtest playtesting playtested prototype placeholder implemented planned printed started "
        "in_progress in_review in_testing on_hold needs? missing ready_(?:to|for) alpha beta released keep "
        "fertig entwurf offen erledigt fini terminé brouillon à_faire en_cours validé hecho listo borrador "
        "pendiente gotowe готово черновик"
    )
    + r"\b.*"
)
_VERSION = re.compile(
    r"(?:card |last |added in |since )?(?:version|ver|rev|revision|versione|versao|wersja|версия|iteration)"
    r"(?: added| no| number)?"
)
_VERSION_NUMBER = re.compile(r"(?:v|rev|r|alpha|beta)?[ .]?\d+(?:[.,-]\d+)*[ -]?[a-z]{0,5}\d?", re.IGNORECASE)
_DATED = re.compile(
    r"(?:date |last )?(?:created|updated?|modified|edit(?:ed)?|changed?|added|tested)"
    r"(?: at| on| date| in| by)?|timestamp"
)
_DATE = re.compile(r"\d[-./]\d|\d{4}")
_TICKED = re.compile(
    r"(?:is |has |art |image |text )?(?:done|printed|implemented|tested|playtested|approved|reviewed"
    r"|proofread|checked|finished|final|reprint|wip)"
    r"|(?:has|needs?) (?:art|image)|(?:art|image) ready|print|enabled"
)
_TICKS = frozenset(
    fold("true false yes no y n x ✓ ✔ ✅ ❌ 0 1 ja nein oui non wahr falsch vrai faux").split()
)
_FILE = re.compile(
    r"[^\n]*\w\.(?:png|jpe?g|svg|webp|gif|tiff?|bmp|psd|xcf|ai|pdf|html?|css|js|py|lua|gd|tscn|tres|j2|txt|md|json"
    r"|wav|mp3|ogg|ttf|otf)|(?:\.{1,2}|res:/|[a-z]:)[/\\]\S+",
    re.IGNORECASE,
)
_FILE_HEADING = re.compile(
    r"(?:\w+ )?(?:file|file ?name|path|sprite|texture|asset|prefab|css|css class|script|sfx)"
)
_IDENTIFIER = re.compile(r"[\w./\\-]+")
_CODE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+|(?=.*[a-f])[0-9a-f-]{8,36}")
_ID = re.compile(r"(?:\w+ )?(?:id|key)")
_ROW_NUMBER = re.compile(r"lp|row|index|idx|sort")
_ESTIMATE = re.compile(
    r".*\b(?:est|estimated?|avg|average|ratio|adj|adjusted|calc|calculated|checksum|win rate|winrate"
    r"|pick rate|play rate|efficiency|power budget|balance (?:score|value|check)|of deck"
    r"|(?:word|char|character) count|text length|subtotal)\b.*"
)
_SUM = re.compile(r".*\b(?:total|sum|summe|somme|suma|balance|budget|diff|delta|check)\b.*")
_COLOR_HEADING = re.compile(
    rf".*\b{_any_of('colou?r hex rgb bg background tint farbe couleur colore cor kolor kleur цвет')}\b.*"
)
_INK_HEADING = re.compile(r".*\b(?:text|font|title|ink|fg|foreground)\b.*")
_COLOR_CODE = re.compile(
    r"#[0-9a-f]{6}(?:[0-9a-f]{2})?|#(?!\d{3}$)[0-9a-f]{3}|(?:rgb|hsl)a?\([\d\s.,%]+\)", re.IGNORECASE
)
_BARE_COLOR_CODE = re.compile(r"#[0-9a-f]{3}|(?:0x)?[0-9a-f]{6}", re.IGNORECASE)
_ICON_HEADING = re.compile(
    rf"(?:(?:game|card|art|main) ?)?{_any_of('icons? icône icono icona ikona ikon иконка')}(?: name| id)?"
)


@dataclass
class FieldColumn:
    """A field's cells, from every table that has it."""

    heading: str
    cells: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """The name of each cell's card."""
    cards: int = 0
    """How many cards its tables have."""
    has_formulas: bool = False
    is_beside_text: bool = False
    """Whether its cards have a text of their own."""
    is_aside: bool = False
    """Whether it is hidden in the workbook, or holds scattered cells without a heading."""

    @cached_property
    def words(self) -> str:
        return " ".join(words_of(self.heading[:200]))

    def mostly(self, test: Callable[[str], object], part: float = 0.6) -> bool:
        return share(self.cells, test) >= part


def role_of(column: FieldColumn) -> str:
    """ "color", "icon" or "working"; "" for a field of the game, which prints."""
    if _holds_colors(column):
        return "working" if _INK_HEADING.fullmatch(column.words) else "color"
    if _ICON_HEADING.fullmatch(column.words) and column.mostly(icon_named, 0.5):
        return "icon"
    tests = (_is_notes, _tracks_progress, _is_for_a_program, _numbers_the_rows, _is_arithmetic)
    return "working" if column.is_aside or any(test(column) for test in tests) else ""


def heads_working_notes(heading: str) -> bool:
    """Whether the heading alone shows it, as 'Designer notes' does."""
    words = " ".join(words_of(heading[:200]))
    return _ALWAYS.fullmatch(words) is not None and words not in ("slug", "changes", "feedback")


def _holds_colors(column: FieldColumn) -> bool:
    is_called_so = _COLOR_HEADING.fullmatch(column.words)
    return column.mostly(
        lambda c: _COLOR_CODE.fullmatch(c) or (is_called_so and _BARE_COLOR_CODE.fullmatch(c))
    )


def _is_notes(column: FieldColumn) -> bool:
    if _ALWAYS.fullmatch(column.words):
        return not column.mostly(is_numeric) or " " in column.words or column.words in ("uuid", "guid")
    if not _NOTES.fullmatch(column.words) or column.mostly(lambda c: is_numeric(c) or _MUSIC.fullmatch(c)):
        return False
    # On cards with no other text, the notes may be all the rules that they have.
    is_sparse = len(column.cells) * 2 < column.cards
    return column.is_beside_text or is_sparse or column.mostly(_WORK_TALK.search, 0.25)


def _tracks_progress(column: FieldColumn) -> bool:
    words = column.words
    if _STATUS.fullmatch(words):
        # 'Final' is also a stage of a game, and 'Cut' a wound, so one such cell among others proves nothing.
        return column.mostly(lambda cell: _PROGRESS.fullmatch(" ".join(words_of(cell[:80]))))
    if _VERSION.fullmatch(words):
        return column.mostly(lambda cell: _VERSION_NUMBER.fullmatch(cell) or _PROGRESS.fullmatch(fold(cell)))
    if _DATED.fullmatch(words) and (words.endswith(" by") or column.mostly(_DATE.search)):
        return True
    return bool(_TICKED.fullmatch(words)) and column.mostly(lambda cell: fold(cell) in _TICKS, 0.8)


def _is_for_a_program(column: FieldColumn) -> bool:
    """File names, addresses, the ids of a program, and the data that it runs a card by."""
    words = column.words
    if column.heading.startswith(("@", "_", "$")) and len(column.heading) > 1:
        return True
    if column.mostly(
        lambda c: is_address(c) or is_image_name(c) or (len(c) < 300 and _FILE.fullmatch(c)), 0.8
    ):
        return True
    if _FILE_HEADING.fullmatch(words) and column.mostly(
        lambda c: _IDENTIFIER.fullmatch(c) and re.search(r"[_/\\]", c)
    ):
        return True
    if _ID.fullmatch(words) or words.endswith(" class"):
        same = sum(slugify(c) == slugify(name) for c, name in zip(column.cells, column.names, strict=True))
        return column.mostly(_CODE_NAME.fullmatch, 0.5) or same * 2 > len(column.cells)
    if words in ("source", "raw", "original"):  # the whole card again, as it was first typed
        return all(
            name in cell and len(cell) > 40
            for cell, name in zip(column.cells[:3], column.names, strict=False)
        )
    if words == "name":  # another column was taken for the name
        return are_labels(column.cells)
    return column.is_beside_text and column.mostly(is_nested, 0.5)


def _numbers_the_rows(column: FieldColumn) -> bool:
    """A card's number in its set prints. A 1, 2, 3 under Row, or a program's ids, do not."""
    is_id = _ID.fullmatch(column.words) and (column.cells[:1] == ["0"] or column.heading == "id")
    if not (is_id or _ROW_NUMBER.fullmatch(column.words)):
        return False
    numbers = [int(cell) for cell in column.cells if re.fullmatch(r"0|[1-9][0-9]{0,8}", cell)]
    is_rising = all(before < after for before, after in pairwise(numbers))
    return (column.words == "sort" and bool(numbers)) or (len(numbers) == len(column.cells) > 3 and is_rising)


def _is_arithmetic(column: FieldColumn) -> bool:
    """Sums for balancing. A formula alone proves nothing: a card's points are often worked out."""
    if not column.mostly(lambda cell: is_numeric(cell) or cell.startswith("#")):
        return False
    if _ESTIMATE.fullmatch(column.words) or re.fullmatch(r"[A-Z]+Adj", column.heading):
        return True
    if column.mostly(lambda cell: re.search(r"[.,]\d{4}", cell), 0.2):
        return True
    is_worked_out = re.search(r"\w ?[+*/×÷] ?\w", column.heading) or _SUM.fullmatch(column.words)
    return bool(column.has_formulas and is_worked_out) or column.words in ("total", "sum")
