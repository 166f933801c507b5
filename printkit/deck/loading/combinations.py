"""Makes a card for every way of taking one choice from each of a combination's lists."""

import itertools
import re
from collections.abc import Collection, Iterator
from typing import Any

from printkit.base.findings import Findings
from printkit.base.limits import over_limit
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Origin
from printkit.deck.keys import CARD_KEYS
from printkit.deck.kinds import Reading, shown
from printkit.deck.loading.layers import KeyOrigins, Layer, LayeredCard, merged
from printkit.deck.loading.near_misses import warn_of_near_misses
from printkit.deck.markup import printed

_FIELD = re.compile(r"\{card\.(?:fields\.)?([^{}]+)\}")
_FILLED_KEYS = ("type", "name", "id", "image", "template", "back", "pile")
_LONGEST_FILLED = 1000


def combine(
    table: dict[str, Any], origin: Origin, declared: Collection[str], findings: Findings
) -> Iterator[LayeredCard]:
    base = Layer({key: value for key, value in table.items() if key not in ("each", "special")}, origin)
    axes = {
        name: _choices(name, typed, origin / "each" / name, findings)
        for name, typed in table.get("each", {}).items()
    }
    if not axes:
        if "each" in table:
            hint = 'Add one, like each.suit = ["Cups", "Swords"].'
            findings.error("bad-value", "'each' has no lists", origin / "each", hint)
        return
    specials = [
        Layer(special, origin / "special" / index)
        for index, special in enumerate(table.get("special", ()))
        if special is not None
    ]
    for layer in (base, *specials, *itertools.chain(*axes.values())):
        if not layer.is_one_value:
            warn_of_near_misses(layer, {*declared, *axes}, findings, has_name="name" in table)
    singled_out = _index(specials, axes, findings)
    for choices in itertools.product(*axes.values()):
        chosen = {name: printed(choice.table[name]) for name, choice in zip(axes, choices, strict=True)}
        numbers = [n for names, by in singled_out.items() for n in by.get(tuple(map(chosen.get, names)), ())]
        own = [_without(specials[number], axes) for number in sorted(numbers, reverse=True)]
        layers = (*own, *reversed(choices), base)
        if not any("name" in layer.table for layer in layers):
            layers = (*layers, Layer({"name": " ".join(chosen.values())}, origin, is_one_value=True))
        yield LayeredCard((*_filled(layers, findings), *layers), origin, "combination")


def _without(layer: Layer, names: Collection[str]) -> Layer:
    return Layer({key: value for key, value in layer.table.items() if key not in names}, layer.origin)


def _choices(name: str, typed: list[Any], origin: Origin, findings: Findings) -> list[Layer]:
    if not typed:
        findings.error("bad-value", f"the list '{name}' is empty", origin, "Give it at least one choice.")
    choices = []
    for index, choice in enumerate(typed):
        place = origin / index
        if isinstance(choice, dict):
            if name in choice:
                choices.append(Layer(choice, place))
            else:
                hint = f'Name the choice in its table, like {{ {name} = "...", ... }}.'
                findings.error("missing-key", f"this choice has no '{name}'", place, hint)
            continue
        if name in CARD_KEYS and choice is not None:
            choice = Reading(findings).read(CARD_KEYS[name].kind, choice, place)
        if choice is not None:
            choices.append(Layer({name: choice}, place, is_one_value=True))
    return choices


def _index(
    specials: list[Layer], axes: dict[str, list[Layer]], findings: Findings
) -> dict[tuple[str, ...], dict[tuple[str | None, ...], list[int]]]:
    """The specials' numbers, by the lists that they name and then by their choices from them."""
    offered = {name: {printed(choice.table[name]): None for choice in axis} for name, axis in axes.items()}
    index: dict[tuple[str, ...], dict[tuple[str | None, ...], list[int]]] = {}
    for number, (table, origin, _) in enumerate(specials):
        names = tuple(name for name in axes if name in table)
        if not names:
            hint = f"Give it a {listed(list(axes), last='or')}."
            findings.error("missing-key", "this special singles out no cards", origin, hint)
            continue
        for name in names:
            if (choice := printed(table[name])) not in offered[name]:
                hint = did_you_mean(choice, offered[name]) or f"There are {listed(list(offered[name]), 15)}."
                findings.error("bad-value", f"no {name} is {shown(table[name])}", origin / name, hint)
        index.setdefault(names, {}).setdefault(tuple(printed(table[n]) for n in names), []).append(number)
    return index


def _filled(layers: tuple[Layer, ...], findings: Findings) -> Iterator[Layer]:
    """Layers for the keys in which {card.FIELD} is filled in before the card exists."""
    settings, fields = merged(layers)
    origins = KeyOrigins(layers)
    for name, value in fields.items():
        copied = _FIELD.fullmatch(value) if isinstance(value, str) else None
        if copied and copied[1] != name and copied[1] in fields:
            fields[name] = fields[copied[1]]
            place = origins.get(f"fields.{name}") or origins[name]
            yield Layer({"fields": {name: fields[name]}}, place, is_one_value=True)
    for key in _FILLED_KEYS:
        if "{card." not in settings.get(key, ""):
            continue
        known = fields | settings
        parts = _FIELD.split(settings[key])
        for index in range(1, len(parts), 2):
            name, parts[index] = parts[index], f"{{card.{parts[index]}}}"
            if name in known and name != key:
                parts[index] = printed(fields.get(name, known[name]))
            else:
                hint = did_you_mean(name, known) or "Use the name of a list under 'each', or of a field."
                message = f"a card of this combination has no field '{name}'"
                findings.error("unknown-value", message, origins[key].position(parts[index]), hint)
        if sum(map(len, parts)) > _LONGEST_FILLED:
            raise over_limit(f"this {key} is too long", f"{_LONGEST_FILLED:,} characters", None, origins[key])
        settings[key] = "".join(parts)
        yield Layer({key: settings[key]}, origins[key], is_one_value=True)
