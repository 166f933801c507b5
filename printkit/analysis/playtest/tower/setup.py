"""The variants, and what each takes from the deck."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from printkit.analysis.playtest.engine import deck_number
from printkit.analysis.playtest.tower.rooms import Room, read_rooms
from printkit.base.findings import Findings
from printkit.base.names import counted
from printkit.deck.model import Deck

ANNEX = "annex"
_LONGEST_SIDE = 12


class Variant(NamedTuple):
    """A way to play. The tower's size goes by its names under [values]."""

    about: str
    width: str = "width"
    floors: str = "floors"
    sets: tuple[str, ...] = ()
    stacked: bool = False
    power: str = ""
    """The value that sets the boss's power. In a deck without it, the boss grows with the floors."""


VARIANTS = {
    "basic": Variant("the first zone alone"),
    "wide": Variant("a wider tower", width="wide_width", sets=(ANNEX,)),
    "tall": Variant("a taller tower", floors="tall_floors", sets=(ANNEX,), power="tall_power"),
    "zones": Variant("every zone, one above the other", stacked=True),
    "shifting": Variant("rooms that push and swap", sets=("shifting",)),
    "neighbours": Variant("rooms that change their neighbours", sets=("neighbours",)),
    "ladders": Variant("chutes and ladders", sets=("ladders",)),
    "keys": Variant("keys to the boss's door", sets=("keys",)),
    "grand": Variant(
        "every set in one tower",
        width="grand_width",
        floors="tall_floors",
        sets=(ANNEX, "shifting", "neighbours", "ladders", "keys"),
        power="grand_power",
    ),
}


class Numbers(NamedTuple):
    """The deck's [values] of the same names."""

    full_health: int
    first_attack: int
    top_attack: int
    luck_cost: int
    climbs: int


@dataclass(frozen=True)
class Zone:
    """What one tower is built from."""

    width: int
    floors: int
    plain: tuple[Room, ...]
    """Fill the places that the special rooms leave."""
    special: tuple[Room, ...]
    boss: Room

    def deal(self, rng: Random) -> list[Room]:
        """A shuffled pile that fills the tower exactly."""
        pile = rng.sample(self.plain, self.width * self.floors - len(self.special))
        if self.special:
            pile += self.special
            rng.shuffle(pile)
        return pile


def read_numbers(deck: Deck, findings: Findings) -> Numbers:
    return Numbers(
        full_health=deck_number(deck, "full_health", findings, 1, 99),
        first_attack=deck_number(deck, "first_attack", findings, 0, 99),
        top_attack=deck_number(deck, "top_attack", findings, 0, 99),
        luck_cost=deck_number(deck, "luck_cost", findings),
        climbs=deck_number(deck, "climbs", findings, 1, 99),
    )


def read_zones(deck: Deck, variant: Variant, findings: Findings) -> list[Zone]:
    rooms, bosses = read_rooms(deck, findings)
    width = deck_number(deck, variant.width, findings, 2, _LONGEST_SIDE)
    floors = deck_number(deck, variant.floors, findings, 1, _LONGEST_SIDE)
    extra_floors = max(0, floors - deck_number(deck, "floors", findings, 1, _LONGEST_SIDE))
    extra_power = extra_floors // deck_number(deck, "floors_per_power", findings, 1, 99)
    set_power = deck_number(deck, variant.power, findings, 1, 99) if variant.power in deck.values else 0
    if findings.has_errors:
        return []

    def lacks(message: str, where: str = variant.floors) -> None:
        hint = "Change the cards, or the tower's size under [values]."
        findings.error("playtest-value", message, deck.origin / "values" / where, hint)

    for name in variant.sets:
        if not any(room.set == name for room in rooms):
            lacks(f"this variant needs rooms of the set '{name}', and the deck has none")
    added = [room for room in rooms if room.set in variant.sets]
    special = tuple(room for room in added if room.set != ANNEX)
    zones = []
    for number in sorted({room.zone for room in rooms + bosses} - {0} | {1}) if variant.stacked else [1]:
        own = [room for room in rooms if room.zone == number and not room.set]
        plain = (*own, *(room for room in added if room.set == ANNEX))
        its_bosses = [boss for boss in bosses if boss.zone == number]
        if len(its_bosses) != 1:
            lacks(f"zone {number} needs one boss, and has {len(its_bosses)}")
        elif not len(special) <= width * floors <= len(special) + len(plain):
            have = counted(len(special) + len(plain), "room")
            lacks(f"a tower {width} wide and {floors} tall cannot be built from the {have} of zone {number}")
        else:
            boss = replace(its_bosses[0], power=set_power or its_bosses[0].power + extra_power)
            zones.append(Zone(width, floors, plain, special, boss))
    return zones
