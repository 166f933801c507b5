"""The pieces that lines are made of. Measures are in ems of the paragraph's size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from printkit.base.colors import Color
from printkit.scene.glyphs import Glyph, Word
from printkit.scene.items import Drawing

_BREAK_AFTER = tuple("-‐–—/\\_,;")


@dataclass(frozen=True, eq=False, slots=True)
class Run:
    """Shared by the atoms that can be drawn as one text."""

    color: Color | None
    scale: float
    rise: float = 0.0
    line: str = ""
    words: "Mapping[str, Chunk] | None" = None
    """Shapes more text in the same style, such as the halves of a hyphenated word."""


class Atom(NamedTuple):
    """A word, or the part of one that has one font and one direction; or an icon."""

    content: Word | Drawing
    run: Run
    advance: float
    space: float = 0.0
    """How much of the advance is blank, after the last letter."""
    level: int = 0


class Chunk:
    """Atoms that stay on one line."""

    __slots__ = ("advance", "atoms", "hyphen", "missing", "run", "width", "word")

    def __init__(
        self, atoms: tuple[Atom, ...], missing: tuple[str, ...] = (), hyphen: Atom | None = None
    ) -> None:
        self.hyphen = hyphen
        """Drawn after it where it ends a line."""
        self.atoms = atoms
        self.missing = missing
        """Its characters that no font has."""
        only = atoms[0].content if len(atoms) == 1 and hyphen is None else None
        self.word = only if type(only) is Word else None
        """If it is one plain word, as most are."""
        run = atoms[0].run if self.word else None
        self.run = None if run and (run.rise or run.line) else run
        advance = blank = 0.0
        for _, _, own, space, _ in atoms:
            advance += own
            blank = space if space < own else blank + space
        self.advance, self.width = advance, advance - blank + (hyphen.advance if hyphen else 0)

    def __add__(self, other: "Chunk") -> "Chunk":
        return Chunk(self.atoms + other.atoms, self.missing + other.missing, other.hyphen)


def word_atom(word: Word, run: Run, level: int = 0) -> Atom:
    space = 0.0
    for glyph in reversed(word.glyphs):
        if glyph.text != " ":
            break
        space += glyph.advance
    return Atom(word, run, word.width * run.scale, space * run.scale, level)


def split_to_fit(chunk: Chunk, limit: float) -> list[Chunk]:
    """A chunk too wide for any line, in parts: after a hyphen or the like, and where it must."""
    pieces: list[list[Atom]] = [[]]
    for letter in (letter for atom in chunk.atoms for letter in _letters(atom)):
        if pieces[-1] and _text(pieces[-1][-1]).endswith(_BREAK_AFTER) and _text(letter) != " ":
            pieces.append([])
        pieces[-1].append(letter)
    parts = []
    for piece in pieces:
        atoms: list[Atom] = []
        width = 0.0
        for letter in piece:
            if atoms and width + letter.advance - letter.space > limit and _text(letter) != " ":
                parts.append(_joined(atoms))
                atoms, width = [], 0.0
            atoms.append(letter)
            width += letter.advance
        parts.append(_joined(atoms))
    return parts


def _text(atom: Atom) -> str:
    return atom.content.text if isinstance(atom.content, Word) else ""


def _part_of(word: Word, text: str, glyphs: Sequence[Glyph]) -> Word:
    return Word(word.font, text, tuple(glyphs), word.right_to_left, word.emboldened, word.slanted)


def _letters(atom: Atom) -> Iterator[Atom]:
    """The atom's clusters in reading order, still shaped as they are in the whole word."""
    word = atom.content
    if not isinstance(word, Word):
        yield atom
        return
    clusters = word.clusters()
    for glyphs in reversed(clusters) if word.right_to_left else clusters:
        yield word_atom(_part_of(word, glyphs[0].text, glyphs), atom.run, atom.level)


def _joined(letters: Sequence[Atom]) -> Chunk:
    atoms: list[Atom] = []
    for (run, level), group in groupby(letters, lambda atom: (atom.run, atom.level)):
        same = list(group)
        words = [atom.content for atom in same if isinstance(atom.content, Word)]
        if not words or level % 2:
            atoms += same
            continue
        glyphs = [glyph for word in words for glyph in word.glyphs]
        atoms.append(word_atom(_part_of(words[0], "".join(word.text for word in words), glyphs), run, level))
    return Chunk(tuple(atoms))
