"""What a template sees: plain values only, so that it can reach nothing else."""

from collections.abc import Callable, Iterable
from functools import cached_property
from operator import attrgetter
from typing import Any

from printkit.base.richtext import RichText, Span
from printkit.base.units import MM
from printkit.deck.looks import USUAL_SETTINGS, look_of
from printkit.deck.markup import printed
from printkit.deck.model import ABOUT_A_DECK, Card, Deck
from printkit.deck.notation.reader import notation_of
from printkit.layout.art.cut_outlines import cut_of
from printkit.layout.templates.cut_record import cut_record
from printkit.layout.templates.places import PLACES, choose_places, more_small_print
from printkit.layout.templates.record import Record as Record
from printkit.layout.templates.stat_rows import stat_rows
from printkit.layout.templates.twins import twinned

OWN_TO_A_CARD = ("card", "details", "stats", "notes", "places", "number", "set_mark", "box")
SHARED_BY_CARDS = ("art", "color", "icon", "width", "height", "cut")
_LONGEST_STAT = 14
_LONGEST_STAT_LABEL = 20


class Scopes:
    def __init__(self, deck: Deck, ink_saver: bool = False) -> None:
        self._deck, self._ink_saver = deck, ink_saver
        self._notation = notation_of(deck)
        names = dict.fromkeys(deck.fields)
        # An expansion's cards are laid out like its base's.
        whole = self._whole = deck.whole or deck
        for card in (*whole.cards, *whole.pieces):
            names.update(card.fields)
        self._field_names = names.keys()
        specs = {name: deck.fields.get(name) for name in names}
        self._labels = {
            name: self._paired(deck, lambda each, name=name: each.label_of(name))
            for name, spec in specs.items()
            if not spec or spec.show
        }
        self._wordy = {name for name, label in self._labels.items() if len(label) > _LONGEST_STAT_LABEL}
        self._longest = _longest_values(whole.cards)
        for longest in (self._longest, _longest_values(whole.pieces)):
            self._wordy.update(name for name, length in longest.items() if length > _LONGEST_STAT)
        self._looks: dict[str, tuple[Record, dict[str, list[str]]]] = {}
        self._cards = {card: self._card(card) for card in (*deck.cards, *deck.pieces)}

    @staticmethod
    def _paired(owner: Card | Deck, value_of: Callable[..., Any]) -> Any:
        """A value of a card or the deck; in a translation, together with its source."""
        return twinned(value_of(owner.original), value_of(owner)) if owner.original else value_of(owner)

    @cached_property
    def shared(self) -> dict[str, Any]:
        deck = self._deck
        about: dict[str, Any] = {key: self._paired(deck, attrgetter(key)) for key in ABOUT_A_DECK}
        names = {str(record["type"]): record["type"] for record in self._cards.values()}
        about["types"] = [
            Record(
                "a type", {"name": names.get(kind.name, kind.name), "color": kind.color, "icon": kind.icon}
            )
            for kind in (deck.original or deck).types.values()
        ]
        about["has_text"] = any(card.text for card in self._whole.cards)
        about["cards"] = [self._cards[card] for card in deck.cards]
        about["pieces"] = [self._cards[piece] for piece in deck.pieces]
        return {
            "deck": Record("deck", about),
            "values": Record("values", self._paired(deck, attrgetter("values"))),
            "ink_saver": self._ink_saver,
        }

    def of(self, card: Card, art: str, template: str = "", *, back: bool = False) -> dict[str, Any]:
        """`template` is the one whose look gives the settings."""
        look, fields = self._looks.get(template) or self._look(template)
        kind, labels = self._deck.types.get(card.type), self._labels
        cut = cut_of(card)
        record = self._cards.get(card) or self._card(card)
        details = {
            name: self._notation.detail(name, labels[name], value)
            if self._notation
            else (labels[name], value)
            for name, value in record["fields"].items()
            if name in labels and not _is_blank(value)
        }
        return {
            **self.shared,
            "card": record,
            "art": art,
            "number": self._paired(card, attrgetter("number")),
            "set_mark": card.set_mark,
            "color": look.data.get("color") or self._color(card, look),
            "look": look,
            "places": self._places(details, fields),
            "icon": kind.icon.removeprefix("icon:") if kind else "",
            "details": list(details.values()),
            "stats": [detail for name, detail in details.items() if name not in self._wordy],
            "notes": [detail for name, detail in details.items() if name in self._wordy],
            "cut": cut_record(cut.mirrored() if back else cut, self._deck.safe_inset(card)),
            "width": round(card.size.width / MM, 4),
            "height": round(card.size.height / MM, 4),
        }

    def _look(self, template: str) -> tuple[Record, dict[str, list[str]]]:
        """The look's settings, and the fields for each of its places."""
        deck = self._deck
        look = look_of(deck, template)
        values = look.values(deck)
        longest = self._longest if values.keys() & PLACES else {}
        chosen = choose_places(look, values, self._labels, longest)
        fields = {place: [name] for place, name in chosen.items()}
        if "footnote" in chosen and values["footnote"] is None:
            fields["footnote"] += more_small_print(chosen, self._labels, longest)
        return self._looks.setdefault(template, (Record("look", values, USUAL_SETTINGS), fields))

    def _color(self, card: Card, look: Record) -> str:
        own = self._deck.color_of(card)
        return (
            str(look["back_color"]) if own == self._deck.color and card.type not in self._deck.types else own
        )

    def _places(self, details: dict[str, tuple[str, Any]], fields: dict[str, list[str]]) -> Record:
        places: dict[str, Any] = {"stats": [], "notes": []}
        rest = dict(details)
        for place, names in fields.items():
            if found := [details[name] for name in names if name in details]:
                label, value = found[0] if len(found) == 1 else _run_together(found)
                for name in names:
                    rest.pop(name, None)
                about = {"label": label, "value": value, "length": _printed_length(value)}
                places[place] = Record("a place", {**about, "is_symbols": _is_symbols(value)})
        for name, detail in rest.items():
            places["notes" if name in self._wordy else "stats"].append(detail)
        places["figures"] = [places[place] for place in ("attack", "points", "defense") if place in places]
        sized = [(label, value, _printed_length(value)) for label, value in places["stats"]]
        places["rows"] = stat_rows(sized) if sized else []
        return Record("places", places, PLACES)

    def _card(self, card: Card) -> Record:
        words = self._paired(card, _words_of)
        data = {
            **words["fields"],
            **words,
            "count": card.count,
            "image": card.image,
            "pile": card.pile,
            "fields": Record("card.fields", words["fields"], self._field_names),
        }
        data.setdefault("shape", card.shape)
        return Record("card", data, self._field_names)


def _words_of(card: Card) -> dict[str, Any]:
    return {
        "id": card.id,
        "name": card.name,
        "type": card.type,
        "text": card.text,
        "flavor": card.flavor,
        "fields": card.fields,
    }


def _run_together(details: list[tuple[str, Any]]) -> tuple[str, RichText]:
    """The first label, and all that follows it, as in "Rarity rare · Artist Ann"."""

    def spans(value: object) -> tuple[Span, ...]:
        return value.spans if isinstance(value, RichText) else (Span(printed(value)),)

    (first_label, first), *others = details
    rest = [
        span for label, value in others for span in (Span(" · "), *spans(label), Span(" "), *spans(value))
    ]
    return first_label, RichText([*spans(first), *rest])


def _is_blank(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else value is None or value == []


def _longest_values(cards: Iterable[Card]) -> dict[str, int]:
    longest: dict[str, int] = {}
    for card in cards:
        for name, value in card.fields.items():
            if (length := _printed_length(value)) > longest.get(name, -1):
                longest[name] = length
    return longest


def _printed_length(value: object) -> int:
    """In letters; an icon is as wide as two."""
    spans = getattr(value, "spans", None)
    return sum([2 if span.icon else len(span.text) for span in spans]) if spans else len(printed(value))


def _is_symbols(value: object) -> bool:
    spans = getattr(value, "spans", ())
    return bool(spans) and all(span.icon or not span.text.strip() for span in spans)
