"""A rulebook as read: blocks of resolved text with their places, and nothing about pages."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from printkit.base.positions import Position
from printkit.deck.model import Card
from printkit.layout.rulebook.reading.board import Backdrop, Board, BoardCell, Overlay
from printkit.layout.rulebook.reading.passage import Passage


@dataclass(frozen=True, kw_only=True)
class Block:
    position: Position

    def parts(self) -> Iterable["Block | Passage | None"]:
        """The blocks and texts inside, in reading order."""
        return ()


Blocks = tuple[Block, ...]


@dataclass(frozen=True, kw_only=True)
class Paragraph(Block):
    passage: Passage
    align: str = ""

    def parts(self) -> Iterable[Passage]:
        return (self.passage,)


@dataclass(frozen=True, kw_only=True)
class Heading(Block):
    passage: Passage
    level: int
    anchor: str
    is_title: bool = False
    """Whether its HTML calls it a title."""

    def parts(self) -> Iterable[Passage]:
        return (self.passage,)


@dataclass(frozen=True, kw_only=True)
class ItemList(Block):
    items: tuple[Blocks, ...]
    start: int | None = None
    """The first number; None for bullets."""
    ticks: Mapping[int, bool] = field(default_factory=dict)
    """For the items of a task list, by index: whether the box is ticked."""
    is_footnotes: bool = False

    def parts(self) -> Iterable[Block]:
        return (block for item in self.items for block in item)


@dataclass(frozen=True, kw_only=True)
class Callout(Block):
    """A quotation or, with a title or a label such as "Example", a box."""

    blocks: Blocks
    label: str = ""
    printed_label: str = ""
    """The label in the language of a translation."""
    title: Passage | None = None

    def parts(self) -> Iterable[Block | Passage | None]:
        return (self.title, *self.blocks)


@dataclass(frozen=True, kw_only=True)
class Table(Block):
    rows: tuple[tuple[Blocks, ...], ...]
    """The first is the header."""
    aligns: tuple[str, ...]

    def parts(self) -> Iterable[Block]:
        return (block for row in self.rows for cell in row for block in cell)


@dataclass(frozen=True, kw_only=True)
class Code(Block):
    text: str


@dataclass(frozen=True, kw_only=True)
class Divider(Block):
    pass


@dataclass(frozen=True, kw_only=True)
class PageBreak(Block):
    pass


@dataclass(frozen=True, kw_only=True)
class BackPage(Block):
    """What follows it is printed on the back of the book."""


@dataclass(frozen=True, kw_only=True)
class ContentsMark(Block):
    """Where a web page would insert its table of contents, such as [TOC]. It prints nothing."""


@dataclass(frozen=True, kw_only=True)
class Components(Block):
    by: str = "type"
    names: bool = True
    titles: Mapping[str, str] = field(default_factory=dict)
    """What to print for the name of each pile."""


@dataclass(frozen=True, kw_only=True)
class Glossary(Block):
    pass


@dataclass(frozen=True, kw_only=True)
class CardReferenceList(Block):
    cards: tuple[Card, ...]
    pictures: bool = True
    fields: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Cover(Block):
    cells: tuple[BoardCell, ...] = ()
    image: str = ""
    text: Passage | None = None

    def parts(self) -> Iterable[Passage | None]:
        return (self.text,)


class Width(NamedTuple):
    """A share of the room, or a length."""

    share: float = 0.0
    points: float = 0.0

    def within(self, room: float) -> float:
        return min(room, self.points or self.share * room)


@dataclass(frozen=True, kw_only=True)
class Figure(Block):
    caption: Passage | None = None
    width: Width | None = None
    beside: Blocks = ()

    def parts(self) -> Iterable[Block | Passage | None]:
        return (self.caption, *self.beside)


@dataclass(frozen=True, kw_only=True)
class Image(Figure):
    src: str
    joins_row: bool = False
    """Whether it was typed on one line with the image before it."""


@dataclass(frozen=True, kw_only=True)
class CardPictures(Figure):
    cells: tuple[BoardCell, ...]
    height: float | None = None


@dataclass(frozen=True, kw_only=True)
class CardParts(Figure):
    card: Card
    labels: Mapping[str, Passage]

    def parts(self) -> Iterable[Block | Passage | None]:
        return (*self.labels.values(), *super().parts())


@dataclass(frozen=True, kw_only=True)
class Step:
    """One move of a worked example, and the position after it."""

    blocks: Blocks
    board: Board
    overlay: Overlay
    to: tuple[str, ...]
    show: bool
    view: tuple[str, ...]
    """The squares that its picture shows, row by row."""
    width: Width | None
    """Of its picture, if that is not the diagram's."""
    data: Mapping[str, Any]
    position: Position


@dataclass(frozen=True, kw_only=True)
class Diagram(Figure):
    board: Board
    overlay: Overlay
    id: str = ""
    steps: tuple[Step, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    labels: bool = False
    lines: bool | None = None
    edge: Literal["top", "bottom", "left", "right"] | None = None
    backdrop: Backdrop | None = None
    view: tuple[str, ...] = ()
    """The squares that the opening picture shows; all, if empty."""

    def parts(self) -> Iterable[Block | Passage | None]:
        return (*super().parts(), *(block for step in self.steps for block in step.blocks))


def walk(parts: Iterable[Block | Passage | None]) -> Iterator[Block | Passage]:
    for part in parts:
        if part is not None:
            yield part
        if isinstance(part, Block):
            yield from walk(part.parts())


@dataclass(frozen=True)
class Rulebook:
    blocks: Blocks = ()
    title: Passage | None = None
    """A lone top heading, which goes on the cover."""
    values_used: frozenset[str] = frozenset()
    about: Mapping[str, str] = field(default_factory=dict)
    """The settings of its front matter, such as "author"."""
    links: Mapping[str, str] = field(default_factory=dict)
    """The anchor of the heading that each link's name means."""
    has_own_contents: bool = False
    subtitle: Passage | None = None
    """A heading just below the title that has no text of its own."""

    def walk(self) -> Iterator[Block | Passage]:
        """Every block and every text, at any depth, in reading order."""
        return walk((self.title, self.subtitle, *self.blocks))

    @property
    def passages(self) -> list[Passage]:
        """All the prose that the author typed: headings, paragraphs, cells, captions and steps."""
        return [part for part in self.walk() if isinstance(part, Passage)]

    def diagram(self, name: str) -> Diagram:
        """The diagram with this `id`. Raises KeyError if there is none."""
        for part in self.walk():
            if isinstance(part, Diagram) and part.id == name:
                return part
        raise KeyError(name)
