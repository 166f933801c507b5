"""Tells the designer's changes from printkit's own, so that an update of printkit reprints nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, get_args

from printkit.analysis.changes.first_release import picture_fingerprint, saved_since
from printkit.analysis.changes.inputs import BOOKKEEPING, WORDS, FaceInputs
from printkit.analysis.changes.matching import match_cards
from printkit.analysis.changes.snapshot import CardState, DeckSnapshot, SnapshotSource
from printkit.base.findings import Findings
from printkit.base.names import counted, listed
from printkit.base.units import CARD_SIZES
from printkit.deck.marks_file import marks_path
from printkit.deck.markup import printed
from printkit.layout.art.cut_outlines import cut_of
from printkit.scene.cut_shape import CutKind

_SIDES = ("front", "back")
_Verdict = Literal["changed", "same", "unsure"]


def reconciled(before: DeckSnapshot, now: DeckSnapshot, findings: Findings) -> DeckSnapshot:
    """`before`, with the present fingerprint for each face that differs only through printkit's doing."""
    is_same_printkit = bool(before.drawn_by) and before.drawn_by == now.drawn_by
    is_untouched = bool(before.inputs) and before.inputs == now.inputs
    if is_untouched and not is_same_printkit:
        old_faces = {(card.front, card.back) for card in before.cards}
        _note_redrawn(sum((card.front, card.back) not in old_faces for card in now.cards), findings)
        return now
    if is_same_printkit and not is_untouched:
        return before
    judge = _Judge(before, now)
    before = replace(before, cards=judge.with_todays_names(before.cards, now.cards))
    updated: dict[CardState, CardState] = {}
    redrawn, unsure = set(), set()
    for card, old in match_cards(before.cards, now.cards).items():
        reread = judge.as_read_now(old, card)
        faces: dict[str, Any] = {}
        for side in _SIDES:
            if getattr(old, side) != getattr(card, side):
                verdict = judge.verdict(reread, card, side)
                if verdict != "changed":
                    faces[side] = getattr(card, side)
                    redrawn.add(card)
                if verdict == "unsure":
                    unsure.add(card)
        updated[old] = replace(reread, **faces)
    if unsure:
        judge.say_what_is_unknown(len(redrawn), findings)
    else:
        _note_redrawn(len(redrawn), findings)
    return replace(before, cards=[updated.get(card, card) for card in before.cards])


def _note_redrawn(cards: int, findings: Findings, hint: str = "") -> None:
    if cards:
        message = (
            f"this printkit draws {counted(cards, 'card')} differently from the one that made the mark; "
            "that is not counted as a change"
        )
        hint += "To have every card in the new look, build without --changed-since."
        findings.notice("other-version", message, hint=hint)


def _values(card: CardState) -> dict[str, str]:
    keys = {key: str(getattr(card, key)) for key in (*WORDS, *BOOKKEEPING)}
    return keys | {key: printed(value) for key, value in card.fields.items()}


def _cells(card: CardState) -> frozenset[str]:
    return frozenset(value for key, value in _values(card).items() if value and key not in BOOKKEEPING)


def _differing(old: CardState, new: CardState) -> set[str]:
    before, after = _values(old), _values(new)
    return {key for key in before | after if before.get(key, "") != after.get(key, "")}


class _Judge:
    def __init__(self, before: DeckSnapshot, now: DeckSnapshot) -> None:
        self._source = source = now.source
        self._edited = set()
        if source and not before.inputs:
            folder = source.deck.root.folder
            self._edited = {folder / name for name in before.edited}
            self._edited |= saved_since(
                marks_path(source.deck.path, source.deck.edition), source.inputs.files
            )
        self._before = before
        # An old mark knows a few facts about the deck as a whole.
        old_values = {name: value for card in before.cards for name, value in card.values.items()}
        values = source.deck.values if source else {}
        self._changed = {f"values.{n}" for n, old in old_values.items() if printed(values.get(n, old)) != old}
        if source and source.deck.path.suffix == ".toml" and before.name != now.name:
            self._changed.add("deck.name")
        self._backs: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        if source and source.deck.path in self._edited:
            for card, old in match_cards(before.cards, now.cards).items():
                self._backs[old.back][card.back, card.back_look] += 1

    def with_todays_names(self, olds: Sequence[CardState], news: Sequence[CardState]) -> list[CardState]:
        """A reader that now takes the name from another column would make every card look new."""
        by_cells = {_cells(card): card for card in news}
        return [self.as_read_now(old, new) if (new := by_cells.get(_cells(old))) else old for old in olds]

    def as_read_now(self, old: CardState, new: CardState) -> CardState:
        """The old card, with its cells under the keys where today's reader puts them."""
        source = self._source
        if not source or source.cards[new].made_by != "list":
            return old
        if source.deck.path.is_dir():
            old = replace(old, size=new.size)
        before, after = ({**_values(card), "image": card.image.removeprefix("icon:")} for card in (old, new))
        moved = {key for key in before | after if before.get(key, "") != after.get(key, "")} - {*BOOKKEEPING}
        old_cells, cells = ({printed(value) for value in card.fields.values()} | {""} for card in (old, new))
        for key in moved:
            was, value = before.get(key, ""), after.get(key, "")
            if key in (*WORDS, "image"):
                is_moved = was in cells and value.replace("-", " ").casefold() in _folded(old_cells)
            else:
                keys, cell = (before, value) if value else (after, was)
                is_moved = not (was and value) and cell in [keys[k] for k in (*WORDS, "image")]
            if not is_moved:
                return old
        return replace(old, **{key: getattr(new, key) for key in (*WORDS, "image", "fields")})

    def verdict(self, old: CardState, new: CardState, side: str) -> _Verdict:
        """For a face that is drawn differently now."""
        if not getattr(old, side) or not getattr(new, side) or old.size != new.size:
            return "changed"
        differing = _differing(old, new)
        if side == "front":
            # A field that has left the deck is in neither list of the new card.
            words_differ = bool(
                differing - {*new.unprinted} - ({*old.unprinted} - {*new.fields, *BOOKKEEPING})
            )
        else:
            words_differ = bool(differing & {*new.on_back})
        old_look, look = getattr(old, f"{side}_look"), getattr(new, f"{side}_look")
        if old_look and look:
            return "changed" if words_differ or old_look != look else "same"
        if self._source and (face := getattr(self._source.inputs, side)(self._source.cards[new])):
            if known := list(_fingerprints_in_first_release(self._source, new, face, side)):
                return "same" if getattr(old, side) in known else "changed"
            kind = self._source.deck.types.get(new.type)
            is_recolored = (
                kind and kind.color_is_typed and self._before.colors.get(new.type, kind.color) != kind.color
            )
            if self._edited.intersection(face.files) or face.names & self._changed:
                return "changed"
            if (is_recolored and "color" in face.names) or (
                side == "back" and self._has_left_its_back(old, new)
            ):
                return "changed"
        is_other_shape = any(old.front.endswith(k) != new.front.endswith(k) for k in get_args(CutKind))
        is_other_picture = side == "front" and old.image != new.image
        return "changed" if words_differ or is_other_shape or is_other_picture else "unsure"

    def _has_left_its_back(self, old: CardState, new: CardState) -> bool:
        """Whether most cards that shared its back still share one, and this card has another."""
        return any(
            back != new.back and look != new.back_look
            for (back, look), _ in self._backs[old.back].most_common(1)
        )

    def say_what_is_unknown(self, cards: int, findings: Findings) -> None:
        limit = (
            "A mark of printkit 0.1.0 may not show a change of colour, of bold or italics, "
            "of the choice of template, or of a file whose date is unchanged. "
        )
        _note_redrawn(cards, findings, limit)
        deck = self._source.deck if self._source else None
        if deck and (
            edited := [path.name for path in deck.files if path in self._edited and path.suffix == ".toml"]
        ):
            message = (
                f"{listed(edited)} was saved after this mark, which is too old to show every change of looks"
            )
            hint = "Changed words were found. If you changed how cards look, print those with --only."
            findings.warning("old-mark", message, hint=f"{hint} Then mark the deck again.")


def _folded(cells: set[str]) -> set[str]:
    return {cell.replace("-", " ").casefold() for cell in cells}


def _fingerprints_in_first_release(
    source: SnapshotSource, state: CardState, face: FaceInputs, side: str
) -> Iterator[str]:
    """What 0.1.0 would have stored for this face, if it is one bitmap."""
    card, deck, path = source.cards[state], source.deck, face.whole_picture
    if path is None or path.suffix.lower() == ".svg" or not cut_of(card).has_straight_cuts:
        return
    is_own = side == "front" and card.image != card.back
    bleed = card.image_bleed if is_own and card.image_bleed is not None else deck.print.art_bleed
    # It read every folder of pictures as poker cards without bleed.
    for size, own_bleed in ((card.size, bleed), (CARD_SIZES["poker"], 0.0))[: 1 + deck.path.is_dir()]:
        if fingerprint := picture_fingerprint(path, size, own_bleed, card.focus if is_own else None):
            yield fingerprint
