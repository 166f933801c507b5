"""Chooses the field for each special place of a look, such as the corner for the cost."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from printkit.deck.looks import Look

# A field's name, without its accents and in small letters. Earlier names win.
_NAMES = {
    "cost": "cost, mana cost, cout, kosten, coste, costo, custo, koszt, mana, energy cost, casting cost, "
    "play cost, gold cost, price, prix, preis, precio, prezzo, cena, стоимость, цена",
    "attack": "attack, atk, att, power, strength, str, damage, dmg, might, combat, attaque, force, angriff, "
    "starke, ataque, fuerza, attacco, atak, sila, атака, сила",
    "defense": "defense, defence, def, toughness, health, hp, hit points, life, armor, armour, shield, "
    "shields, hull, vie, pv, verteidigung, leben, defensa, defesa, vida, difesa, obrona, zycie, "
    "защита, здоровье",
    "points": "victory points, vp, vps, points, pts, score, prestige, siegpunkte, punkte, puntos, "
    "pontos, punti, punkty, очки",
    "subtitle": "subtitle, subtype, sub type, subtypes, traits, tags, school, class, race, tribe, faction",
    "footnote": "rarity, set, expansion, artist, illustrator, rarete, seltenheit, card id, collector number, "
    "set code, copyright",
    "rank": "rank, value, number, index, valeur, rang, wert, valor",
    "suit": "suit, enseigne, palo, seme, naipe",
}
_GUESSES = {place: names.split(", ") for place, names in _NAMES.items()}
PLACES = tuple(_NAMES)
_ROOMY_PLACES = {"subtitle": 28, "footnote": 28, "suit": 14}
_LONGEST_FIGURE = 5
# A deck's template that extends classic may have replaced the block that holds a place. It then prints
# what it did in format 1, when only these labels were taken out of the stats.
_FORMAT_1_COSTS = "Cost|COST|Mana cost|Mana Cost|Coût|Cout|Kosten|Coste|Costo|Custo|Koszt".split("|")
_CLASSIC_DETAILS = ("attack", "defense", "points")
_LONGEST_COST = 14


def choose_places(
    look: Look, values: Mapping[str, Any], labels: Mapping[str, str], longest: Mapping[str, int]
) -> dict[str, str]:
    """The field for each place that the look has. `labels` are those of the fields that print."""
    places = [place for place in PLACES if place in look.settings and look.settings[place].type == "field"]
    chosen = {place: values[place] for place in places if values[place] in labels}
    extends_classic = look.kind == "own" and look.back == "back"
    for place in places:
        if values[place] is not None or (extends_classic and place not in ("cost", *_CLASSIC_DETAILS)):
            continue
        most = _LONGEST_COST if place == "cost" else _ROOMY_PLACES.get(place, _LONGEST_FIGURE)
        free = [name for name in labels if name not in chosen.values() and 0 < longest.get(name, 0) <= most]
        if place == "subtitle":  # It has no label, without which "B" or "3" says nothing.
            free = [name for name in free if longest[name] > 2]
        if extends_classic and place == "cost":
            free = [name for name in free if labels[name] in _FORMAT_1_COSTS]
        if guess := _best(_GUESSES[place], free, labels):
            chosen[place] = guess
    return chosen


def more_small_print(
    chosen: Mapping[str, str], labels: Mapping[str, str], longest: Mapping[str, int]
) -> list[str]:
    """The other fields that join a guessed footnote, so that an artist's name is not set as a figure."""
    return [
        name
        for name in labels
        if name not in chosen.values()
        and 0 < longest.get(name, 0) <= _ROOMY_PLACES["footnote"]
        and _best(_GUESSES["footnote"], [name], labels)
    ]


def _best(wanted: list[str], fields: Collection[str], labels: Mapping[str, str]) -> str | None:
    by_name = {_folded(words): name for name in reversed(list(fields)) for words in (labels[name], name)}
    return next((by_name[name] for name in wanted if name in by_name), None)


def _folded(words: str) -> str:
    letters = unicodedata.normalize("NFKD", words.casefold().replace("ł", "l"))
    return " ".join(
        "".join(c for c in letters if not unicodedata.combining(c))
        .replace("_", " ")
        .replace("-", " ")
        .split()
    )
