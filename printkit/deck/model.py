"""A deck as every later stage sees it: defaults applied, markup resolved, lengths in points."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from printkit.base.bundled.icon_set import icon_named
from printkit.base.bundled.wording import own_words
from printkit.base.colors import color_code
from printkit.base.files.root import Root
from printkit.base.findings import Findings
from printkit.base.positions import NOWHERE, Origin, Position
from printkit.base.richtext import RichText
from printkit.base.sources import ReadOptions, Rules
from printkit.base.units import CARD_SIZES, MM, Size
from printkit.deck.settings import BoxSettings, DrawSettings, PrintSettings, ReleaseSettings
from printkit.deck.translation.messages import Translation

FORMAT = 1
DRAW_PILE = "draw"
NO_BACK = "none"
ABOUT_A_DECK = (
    *("name", "subtitle", "designer", "players", "version", "color"),
    *("age", "playing_time", "description", "credits"),
)
"""What a template can read of the [deck] table."""
_USUAL_SAFE_INSET = 2.5 * MM
_SAFE_SHARE_OF_SMALL_SIDES = 0.04
RESERVED_KEYS = frozenset(
    "id name type count text flavor image template back size pile fields printkit".split()
)
NO_TEXT = RichText()
Badge = Literal["none", "circle", "square", "diamond", "hexagon", "shield"]
AmountStyle = Literal["before", "inside", "repeat"]


def key_of_field(name: str) -> str:
    """How a deck file names the designer's field: `fields.NAME` where printkit has a key of that name."""
    return f"fields.{name}" if name in RESERVED_KEYS else name


def default_label(field_name: str) -> str:
    words = field_name.replace("_", " ").strip()
    return words[:1].upper() + words[1:] if words.islower() else words


@dataclass(frozen=True, slots=True)
class Waiver:
    """Silences the findings of one code, for a reason."""

    code: str
    reason: str
    words: str | None = None
    """If given, only the findings whose message holds these words."""
    origin: Origin = NOWHERE


class CardSet(NamedTuple):
    """An expansion, or a deck that one extends."""

    name: str
    slug: str
    path: Path


@dataclass(slots=True, eq=False, kw_only=True)
class Card:
    """One distinct card or piece, with the settings of its type and its deck applied."""

    id: str
    name: str
    type: str = ""
    count: int = 1
    text: RichText = NO_TEXT
    flavor: RichText = NO_TEXT
    image: str = ""
    """As typed: a file, or "icon:NAME". If empty, art is looked for by the card's name."""
    template: str = ""
    """As typed; empty for the default."""
    back: str = ""
    """As typed, an image or a template; empty for the default."""
    size: Size = CARD_SIZES["poker"]
    pile: str = DRAW_PILE
    fields: dict[str, Any] = field(default_factory=dict)
    """The designer's own fields. Their strings are RichText."""
    is_piece: bool = False
    given_only: bool = False
    shape: str = "rectangle"
    """One of "rectangle", "round", "hexagon", or an SVG file as typed. `cut_of` gives its geometry."""
    shape_file: Path | None = None
    corner_radius: float = 0.0
    focus: tuple[float, float] | None = None
    """The point of the image to keep in view, as shares of its width and height."""
    image_bleed: float | None = None
    """The bleed that the card's own image has around its trim."""
    waivers: tuple[Waiver, ...] = ()
    reminders: bool = True
    """Whether its keywords print their reminder text."""
    number: str = ""
    """As printed, such as "012/060"; empty unless the deck numbers its cards."""
    set_mark: RichText = NO_TEXT
    card_set: CardSet | None = None
    """Where an expansion is read, the deck that the card comes from."""
    replaces: tuple[str, ...] = ()
    """The ids and names of the base's cards that it takes the place of."""
    is_removed: bool = False
    """Whether an expansion takes it out of the game."""
    original: "Card | None" = None
    """In a translation, the same card in the deck's own language."""
    made_by: Literal["table", "combination", "list"] = "table"
    origin: Origin = NOWHERE
    repeats: tuple[Origin, ...] = ()
    """The further entries that are this same card, and add to its count."""
    key_origins: Mapping[str, Origin] = field(default_factory=dict)
    """Where keys were typed that are not at `origin / key`: inherited ones, and those under `fields`."""

    def origin_of(self, key: str) -> Origin:
        return self.key_origins.get(key) or self.origin / key

    def field_origin(self, name: str) -> Origin:
        """Where the designer's own field was typed, also if it is named like a reserved key."""
        return self.origin_of(key_of_field(name))

    def where(self, key: str = "name", words: str | None = None, occurrence: int = 0) -> Position:
        """The place of a key's value, or of `words` in it, also when the card inherits the value."""
        return self.origin_of(key).position(words, occurrence)

    @property
    def has_back(self) -> bool:
        """A card has a back, if only the default one, unless it says "none". A piece must name one."""
        return self.back != NO_BACK and (bool(self.back) or not self.is_piece)

    @property
    def label(self) -> str:
        """What to call the card in a message."""
        return self.name.strip() or self.id


@dataclass(frozen=True, kw_only=True)
class CardType:
    name: str
    color: str
    """As #rrggbb: the designer's, or one chosen to differ from the deck's other types."""
    color_is_typed: bool = False
    icon: str = ""
    given_only: bool = False
    declared: bool = False
    """False for a type that cards name and no [types] table does."""
    origin: Origin = NOWHERE


@dataclass(frozen=True, kw_only=True)
class FieldSpec:
    """A [fields.NAME] declaration."""

    name: str
    label: str
    type: Literal["text", "integer", "number", "boolean", "list", "any"] = "any"
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[Any, ...] = ()
    default: Any = None
    required: bool = False
    show: bool = True
    """Whether the bundled templates print the field."""
    role: Literal["", "working", "color", "icon"] = ""
    """Whether it is the designer's own note, holds the card's colour, or names the icon that is its art."""
    types: tuple[str, ...] = ()
    """The card types that have the field; empty for all."""
    translates: str = ""
    """The key or field of which it holds the translation to `language`."""
    language: str = ""
    origin: Origin = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Term:
    name: str
    means: RichText
    instead_of: tuple[str, ...] = ()
    origin: Origin = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Symbol:
    """A [symbols.NAME] declaration."""

    id: str
    name: str
    """What it is called in words."""
    plural: str = ""
    other_names: tuple[str, ...] = ()
    """In a translation: further forms of its name, and its names in the deck's own language."""
    icon: str = ""
    letters: str = ""
    """What is drawn if it has no icon."""
    color: str = ""
    badge: Badge = "none"
    amount: AmountStyle = "before"
    typed: tuple[str, ...] = ()
    words: bool = True
    """Whether its name is read as the symbol without brackets, as in "3 wood"."""
    fields: tuple[str, ...] = ()
    """The fields whose numbers are amounts of it."""
    means: RichText = NO_TEXT
    origin: Origin = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Keyword:
    """A [keywords.NAME] declaration."""

    id: str
    name: str
    reminder: RichText = NO_TEXT
    means: RichText = NO_TEXT
    forms: tuple[str, ...] = ()
    color: str = ""
    origin: Origin = NOWHERE


@dataclass(frozen=True, kw_only=True)
class FontSpec:
    """A family: the name of a bundled one, or the deck's own files."""

    bundled: str | None = None
    regular: Path | None = None
    bold: Path | None = None
    italic: Path | None = None
    bold_italic: Path | None = None
    origin: Origin = NOWHERE


class Fact(NamedTuple):
    """What a shopper looks for on a box."""

    label: str
    icon: str
    """One of the bundled templates' pictures."""
    value: str


@dataclass(frozen=True, kw_only=True)
class Requirement:
    """A [[require]] table, as typed. `check` interprets it."""

    table: Mapping[str, Any]
    origin: Origin = NOWHERE


@dataclass(frozen=True)
class LinkedSheet:
    """A [[source]] that names a Google Sheet."""

    link: str
    copy: Path
    """The file that is read in its place."""
    options: ReadOptions
    origin: Origin


@dataclass(eq=False, kw_only=True)
class Deck:
    name: str
    slug: str
    path: Path
    """The deck file, card list or folder of images."""
    root: Root
    subtitle: str = ""
    designer: str = ""
    players: str = ""
    age: str = ""
    playing_time: str = ""
    description: str = ""
    version: str = ""
    language: str = ""
    hyphenate: bool = False
    block_markup: bool = False
    rules_html: bool = True
    """Whether HTML in the rulebook is read as formatting. If not, it prints as typed."""
    credits: str = ""
    color: str = "#2f4858"
    color_is_typed: bool = False
    template: str = ""
    """That of the deck as a whole, whose look also gives the default back and the rulebook's style."""
    look: dict[str, Any] = field(default_factory=dict)
    """The [look] table, as typed."""
    components: list[str] = field(default_factory=list)
    art: str = ""
    """The art folder as typed; if empty, the usual places are tried."""
    rules: Rules | None = None
    cards: list[Card] = field(default_factory=list)
    pieces: list[Card] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    values_in_fields: set[str] = field(default_factory=set)
    """The values that typed fields took whole, as numbers, and so left no text to show it."""
    types: dict[str, CardType] = field(default_factory=dict)
    """Every type that is declared or used. Each non-empty `Card.type` is a key."""
    terms: dict[str, Term] = field(default_factory=dict)
    symbols: dict[str, Symbol] = field(default_factory=dict)
    keywords: dict[str, Keyword] = field(default_factory=dict)
    reminders: bool = True
    fields: dict[str, FieldSpec] = field(default_factory=dict)
    fonts: dict[str, FontSpec] = field(default_factory=dict)
    """By the name that templates use: "body", "title", or any other."""
    fallback_fonts: list[FontSpec] = field(default_factory=list)
    icons: dict[str, str] = field(default_factory=dict)
    """The deck's own icon names, each to a file as typed or to "icon:NAME"."""
    print: PrintSettings = field(default_factory=PrintSettings)
    box: BoxSettings = field(default_factory=BoxSettings)
    release: ReleaseSettings = field(default_factory=ReleaseSettings)
    requirements: list[Requirement] = field(default_factory=list)
    waivers: list[Waiver] = field(default_factory=list)
    draw: DrawSettings = field(default_factory=DrawSettings)
    engine: str = ""
    """The playtest engine that the deck names."""
    origin: Origin = NOWHERE
    """The top of the document: `origin / "values" / "hand_size"` is where that value was typed."""
    files: list[Path] = field(default_factory=list)
    """The deck file, lists and rulebook that were read."""
    links: list[LinkedSheet] = field(default_factory=list)
    sheet: str = ""
    """For a bare workbook, the sheet that was read, or "all"."""
    options: ReadOptions = field(default_factory=ReadOptions)
    """How the user asked for it to be read."""
    findings: Findings = field(default_factory=Findings)
    """What reading the deck found."""
    translation: Translation | None = None
    original: "Deck | None" = None
    """If this is a translation, the deck in its own language."""
    labels: dict[str, str] = field(default_factory=dict)
    """The translated labels of fields."""
    base: "Deck | None" = None
    """The deck that this one extends, as it is by itself."""
    whole: "Deck | None" = None
    """For an expansion alone, the same with its base's cards."""
    alone: "Deck | None" = None
    """For an expansion with its base's cards, the same without them."""

    @property
    def bases(self) -> list["Deck"]:
        """Its base, that one's base, and so on."""
        return [self.base, *self.base.bases] if self.base else []

    def owns(self, card: Card) -> bool:
        """False for a card of its base."""
        return card.card_set is None or card.card_set.path == self.path

    @property
    def output_folder(self) -> str:
        """The name that all its languages share."""
        deck = self.original or self
        return (deck.alone or deck).slug

    @property
    def edition(self) -> str:
        """The language of a translation; empty for a deck in its own."""
        return self.language if self.original else ""

    def wording(self, english: str, **values: object) -> str:
        """Some of the words that printkit prints by itself, in the deck's language."""
        entry = self.translation and self.translation.entries.get(("printkit", english))
        return own_words(english, self.language, entry.text if entry and not entry.is_fuzzy else "", **values)

    def color_of(self, card: Card) -> str:
        """The colour that the deck file gives its type, else its own, else its type's or the deck's."""
        if self.original and card.original:
            return self.original.color_of(card.original)
        kind = self.types.get(card.type)
        if not (kind and kind.color_is_typed) and (own := color_code(self._in_role("color", card))):
            return own
        return kind.color if kind else self.color

    @property
    def facts(self) -> list[Fact]:
        """Those that the deck states. A bare age is the lowest, and a bare time is in minutes."""
        age = self.age + "+" * self.age.isdigit()
        time = self.playing_time + "\u00a0min" * self.playing_time[-1:].isdigit()
        facts = Fact("Players", "players.svg", self.players), Fact("Age", "age.svg", age)
        return [fact for fact in (*facts, Fact("Playing time", "clock.svg", time)) if fact.value]

    def safe_inset(self, card: Card) -> float:
        """How far inside the cut text must stay. The deck's figure is for its cards, not its tokens."""
        usual = min(_USUAL_SAFE_INSET, _SAFE_SHARE_OF_SMALL_SIDES * min(card.size))
        if self.print.safe is None:
            return usual
        is_token = card.is_piece and usual < _USUAL_SAFE_INSET
        return min(usual, self.print.safe) if is_token else self.print.safe

    def icon_art_of(self, card: Card) -> str:
        """The icon that a field of the card names, as "icon:NAME"; else ""."""
        typed = self._in_role("icon", card)
        name = typed if typed in self.icons else icon_named(typed)
        return f"icon:{name}" if name else ""

    def _in_role(self, role: str, card: Card) -> str:
        names = (name for name, spec in self.fields.items() if spec.role == role and name in card.fields)
        return next((str(card.fields[name]) for name in names), "")

    @property
    def has_color_field(self) -> bool:
        return any(spec.role == "color" for spec in self.fields.values())

    @property
    def working_fields(self) -> frozenset[str]:
        """The fields that players never get as words: not on a card, in an export or in patch notes."""
        return frozenset(name for name, spec in self.fields.items() if spec.role and not spec.show)

    def label_of(self, field_name: str) -> str:
        if field_name in self.labels:
            return self.labels[field_name]
        return self.fields[field_name].label if field_name in self.fields else default_label(field_name)
