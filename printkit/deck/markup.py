"""Card markup: emphasis, [[references]], {values} and {icon:NAME} become `RichText`."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from printkit.base.bundled.icon_set import icon_names, icon_path_data
from printkit.base.findings import Findings, Where
from printkit.base.limits import MAX_FILE_BYTES, MAX_NESTING, MEGABYTE, over_limit
from printkit.base.markup_writer import MARK
from printkit.base.names import did_you_mean
from printkit.base.positions import NOWHERE, Origin
from printkit.base.richtext import RichText, Span
from printkit.deck.block_markup import BLOCK_MARK, with_blocks
from printkit.deck.emphasis import Stars, emphasised
from printkit.deck.model import Card, Deck
from printkit.deck.notation.stretches import ESCAPED
from printkit.deck.notation.symbols import SymbolReader
from printkit.deck.references import MOST_SUGGESTIONS, References
from printkit.documents.toml_syntax import too_deep

REFERENCE = re.compile(r"\[\[(?P<target>[^\[\]|\n]+?)(?:\\?\|(?P<words>[^\[\]\n]*))?\]\]")
BRACES = re.compile(r"\{(?P<name>[^{}\n*\[\]\\]{1,200})\}")
_TOKEN = re.compile(
    rf"\\(?P<escaped>[*\[{{\\])|(?P<stars>\*+)|\{{\{{[^{{}}\n]*\}}\}}|{REFERENCE.pattern}|{BRACES.pattern}"
)
_STARS = re.compile(r"(\*+)")
_LONGEST_REMEMBERED = 2000
_LOOKS_LIKE_A_NAME = re.compile(r"\s*[^\W\d][\w .:-]*")
_CARD_KEYS = ("id", "name", "type", "count", "text", "flavor", "pile")
_MOST_ADDED_TO_A_TEXT = 100_000
_BYTES_PER_SPAN = 100
_MOST_MISTAKES_IN_A_TEXT = 50


def printed(value: Any, no_and_yes: tuple[str, str] = ("no", "yes")) -> str:
    """A value or a field as plain printed text."""
    if isinstance(value, bool):
        return no_and_yes[value]
    if isinstance(value, list | tuple):
        return ", ".join([printed(item, no_and_yes) for item in value])
    if isinstance(value, dict):
        return ", ".join(f"{key}: {printed(item, no_and_yes)}" for key, item in value.items())
    return "" if value is None else str(value)


class Resolver:
    """Resolves markup against a deck. Mistakes go to `findings`, and print as typed."""

    def __init__(self, deck: Deck, findings: Findings) -> None:
        self.deck, self.findings = deck, findings
        self.references = References(deck, findings)
        self._symbols = SymbolReader(deck.symbols.values()) if deck.symbols else None
        self._inserts: dict[tuple[str, Card | None], Sequence[Span] | None] = {}
        self._open: list[tuple[str, Card | None]] = []
        self._added = 0
        self._unknown: set[tuple[str, Where]] = set()
        self._awaiting_a_card = False

    def values(self) -> dict[str, Any]:
        """The deck's values on their own. A phrase's {card.FIELD} stays as typed until a card uses it."""
        self._awaiting_a_card = True
        resolved: dict[str, Any] = self.data(self.deck.values, self.deck.origin / "values")
        self._awaiting_a_card = False
        self._inserts.clear()
        return resolved

    def text(self, source: str, origin: Origin = NOWHERE, card: Card | None = None) -> RichText:
        """`source`, which was typed at `origin`, as it prints on `card`."""
        # The line break before the closing quotes of a long TOML string is not part of the text.
        body = source.strip("\n")
        if not MARK.search(body):
            spans = [Span(body)] if body else []
        elif len(body) <= _LONGEST_REMEMBERED and not ("[" in body or "{" in body or "\\" in body):
            spans = list(_with_emphasis(body))
        else:
            spans = joined(emphasised(list(self._parts(body, origin, card))))
        if self.deck.block_markup and card and not self._open and BLOCK_MARK.search(body):
            spans = joined(with_blocks(spans))
        return RichText(spans, source)

    def data(self, value: Any, origin: Origin, card: Card | None = None) -> Any:
        """A value of any shape with its strings resolved. Those that are RichText already stay."""
        if isinstance(value, list):
            return [self.data(item, origin / index, card) for index, item in enumerate(value)]
        if isinstance(value, dict):
            return {key: self.data(item, origin / key, card) for key, item in value.items()}
        return self.text(value, origin, card) if type(value) is str else value

    def reference(self, target: str, words: str | None, where: Where, card: Card | None = None) -> Span:
        """What [[target|words]] prints as."""
        named = self.references.find(target, where, card)
        if named is None:
            return Span(f"[[{target}|{words}]]" if words else f"[[{target}]]")
        return Span(words or named.label, reference=named.id)

    def braces(self, name: str, where: Where, card: Card | None = None) -> Sequence[Span]:
        """What {name} prints as: a value, a field of `card`, or an icon."""
        spans = self._insert(name, card)
        if spans is None:
            self._report_unknown(name, where, card)
        return [Span(f"{{{name}}}")] if spans is None else spans

    def knows_icon(self, name: str) -> bool:
        return name in self.deck.icons or icon_path_data(name) is not None

    def _parts(self, body: str, origin: Origin, card: Card | None) -> Iterator[Span | Stars]:
        done = added = 0
        seen: dict[str, int] = {}
        mistakes = {"[": 0, "{": 0}
        for token in _TOKEN.finditer(body):
            if token.start() > done:
                yield Span(body[done : token.start()])
            done = token.end()
            if token["stars"]:
                yield Stars(len(token[0]))
                continue
            if not token["target"] and not token["name"]:
                is_kept_apart = self._symbols and token["escaped"] in ("[", "{")
                yield Span(token["escaped"] or token[0], typed=ESCAPED if is_kept_apart else None)
                continue
            spans = self._known(token, origin, card)
            if spans is None and mistakes[token[0][0]] >= _MOST_MISTAKES_IN_A_TEXT:
                spans = [Span(token[0])]
            elif spans is None:
                mistakes[token[0][0]] += 1
                seen[token[0]] = seen.get(token[0], -1) + 1
                where = origin.position(token[0], seen[token[0]])
                if token["name"]:
                    spans = self.braces(token["name"], where, card)
                else:
                    spans = [self.reference(token["target"], token["words"], where, card)]
            added += self._charge(spans, added, origin)
            yield from spans
        if done < len(body):
            yield Span(body[done:])

    def _known(self, token: re.Match[str], origin: Origin, card: Card | None) -> Sequence[Span] | None:
        """The spans of a valid token, found without looking up its position."""
        if name := token["name"]:
            spans = self._insert(name, card)
            return [Span(token[0])] if spans is None and not self._is_a_slip(name) else spans
        named = self.references.matches(token["target"])
        if len(named) != 1:
            return None
        if not token["words"]:
            return [Span(named[0].label, reference=named[0].id)]
        return [
            span._replace(reference=named[0].id) for span in self.text(token["words"], origin, card).spans
        ]

    def _charge(self, spans: Sequence[Span], added: int, origin: Origin) -> int:
        """Values that hold values can multiply without end, so what they add is counted."""
        characters = sum([len(span.text) + 1 for span in spans])
        self._added += characters + _BYTES_PER_SPAN * max(0, len(spans) - 1)
        hint = "Look for values that repeat each other."
        if added + characters > _MOST_ADDED_TO_A_TEXT:
            limit = f"{_MOST_ADDED_TO_A_TEXT:,} characters"
            raise over_limit("values make this text too long", limit, hint, origin)
        if self._added > MAX_FILE_BYTES:
            raise over_limit(
                "values make the deck too large", f"{MAX_FILE_BYTES // MEGABYTE} MB", hint, origin
            )
        return characters

    def _insert(self, name: str, card: Card | None) -> Sequence[Span] | None:
        if name.startswith("icon:"):
            icon = name[5:].strip()
            if (name, None) not in self._inserts:
                self._inserts[name, None] = [Span(f"[{icon}]", icon=icon)] if self.knows_icon(icon) else None
            return self._inserts[name, None]
        if isinstance(number := self.deck.values.get(name), int | float):
            return [Span(printed(number), value=name)]
        value, origin = self._look_up(name, card)
        if value is None or isinstance(value, int | float):
            return None if value is None else [Span(printed(value), value=name)]
        key = name, card
        if key in self._open:
            hint = "Write the words out in one of the places."
            self.findings.error("circular-value", f"{{{name}}} is made from itself", origin, hint)
            return [Span(f"{{{name}}}")]
        if key not in self._inserts:
            if len(self._open) >= MAX_NESTING:
                raise too_deep(origin)
            self._open.append(key)
            spans = _spans_of(self.data(value, origin, card))
            self._open.pop()
            self._inserts[key] = [span._replace(value=name) for span in spans]
        return self._inserts[key]

    def _look_up(self, name: str, card: Card | None) -> tuple[Any, Origin]:
        if not name.startswith("card."):
            value, origin = _descend(self.deck.values, name, self.deck.origin / "values")
            # A shared phrase is read afresh for each card, whose fields it may use.
            return value.source if isinstance(value, RichText) else value, origin
        key = name.removeprefix("card.")
        if card is None:
            return None, NOWHERE
        if key in _CARD_KEYS:
            value = getattr(card, key)
            return value if key in ("text", "flavor") else RichText.plain(str(value)), card.origin_of(key)
        key = key if key in card.fields else key.removeprefix("fields.")
        field, _, rest = (key, "", "") if key in card.fields else key.partition(".")
        value, origin = card.fields.get(field), card.field_origin(field)
        return _descend(value, rest, origin) if rest else (value, origin)

    @cached_property
    def _typed_in_lists(self) -> set[str]:
        """A card list's own signs, such as {G}. They print as typed on its cards, so they may here."""
        listed = (card for card in self.deck.cards if card.made_by == "list")
        cells = (
            cell for card in listed for cell in (card.text, *card.fields.values()) if isinstance(cell, str)
        )
        return {name for cell in cells if "{" in cell for name in BRACES.findall(cell)}

    def _is_a_slip(self, name: str) -> bool:
        if name.startswith("card."):
            return not self._awaiting_a_card
        if (self._symbols and self._symbols.reads(f"{{{name}}}")) or name in self._typed_in_lists:
            return False
        return bool(_LOOKS_LIKE_A_NAME.fullmatch(name)) or name.startswith("icon:")

    def _report_unknown(self, name: str, where: Where, card: Card | None) -> None:
        # A mistake in a shared text is reported once, but a missing field is reported for each card.
        if not self._is_a_slip(name) or ((name, where) in self._unknown and not name.startswith("card.")):
            return
        self._unknown.add((name, where))
        suggest = len(self._unknown) <= MOST_SUGGESTIONS
        fields = [f"card.{key}" for key in (*card.fields, *_CARD_KEYS)] if card else []
        code, what, choices = "unknown-value", f"there is no value '{name}'", [*self.deck.values, *fields]
        choices += self.deck.symbols
        hint = "Add it under [values], or write \\{ to print the brace."
        if name.startswith("icon:"):
            name = name[5:].strip()
            code, what = "unknown-icon", f"there is no icon '{name}'"
            choices = [*self.deck.icons, *icon_names()] if suggest else []
            hint = "Find one with `printkit icons WORD`, or add your own under [icons]."
        elif name.startswith("card."):
            what = f"this card has no field '{name[5:]}'" if card else f"{{{name}}} is on no card here"
            hint = "Give the card that field, or declare a default for it under [fields]."
        elif f"card.{name}" in fields or self.knows_icon(name):
            suggest = False
            hint = f"Did you mean {{{'card.' if f'card.{name}' in fields else 'icon:'}{name}}}?"
        hint = (did_you_mean(name, choices) if suggest else None) or hint
        label = card.label if card else None
        self.findings.warning(code, f"{what}, so it prints as typed", where, hint, label)


def _descend(table: Any, name: str, origin: Origin) -> tuple[Any, Origin]:
    """The value at a dotted name."""
    for key in [name] if isinstance(table, dict) and name in table else name.split("."):
        table, origin = table.get(key) if isinstance(table, dict) else None, origin / key
    return table, origin


@lru_cache(maxsize=10_000)
def _with_emphasis(body: str) -> tuple[Span, ...]:
    """A text whose only marks are asterisks reads the same in any deck, and at each reload of one."""
    pieces = filter(None, _STARS.split(body))
    return tuple(
        joined(emphasised([Stars(len(piece)) if piece[0] == "*" else Span(piece) for piece in pieces]))
    )


def _spans_of(value: Any) -> list[Span]:
    if isinstance(value, list):
        return [span for item in value for span in (Span(", "), *_spans_of(item))][1:]
    return list(value.spans) if isinstance(value, RichText) else [Span(printed(value))]


def joined(spans: list[Span]) -> list[Span]:
    """Neighbours in one plain style become one span, so that words are shaped whole."""
    runs: list[list[Span]] = []
    for span in spans:
        if not span.text:
            continue
        if (
            runs
            and not (span.icon or span.reference or span.value or span.mark)
            and runs[-1][0][1:] == span[1:]
        ):
            runs[-1].append(span)
        else:
            runs.append([span])
    return [run[0] if len(run) == 1 else Span("".join([s.text for s in run]), *run[0][1:]) for run in runs]
