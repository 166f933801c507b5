"""The bundled English word list, by how common each word is."""

import re
from functools import cache, lru_cache

from printkit.analysis.vocabulary.language.english import stem, word_set
from printkit.base.bundled.resources import ASSETS

_GAMING = word_set(
    "aggro ammo boardgame buff cooldown crit debuff deckbuilding endgame facedown faceup gameplay gamer "
    "healer hitpoint lich lifelink loadout lootable mana mech mecha meeple midgame minigame minion mulligan "
    "multiplayer nerf noob pip planeswalker playmat playtest playtester powerup redraw reroll respawn "
    "rulebook ruleset scry spellbook statline subtype tableau tiebreak unblockable undead untap upkeep "
    "warg stat stats wildcard roguelike themself wyrm wyvern fae faerie mage magick golem orc orcish "
    "dwarven elven lootbox deckbuilder decklist gamestate mulligans untapped untaps "
    "tiebreaker sideboard hexes"
)
_FANTASY = word_set(
    "backline backrow chainmail chakram chibi cryomancer deathtouch draugr drow efreet gnoll greatsword "
    "grimoire halfling hangry hexproof ifrit kaiju katana kitsune kunai lifesteal lizardfolk longsword "
    "manticore merfolk mithril mythril nanite ninjutsu overheal owlbear platemail pyromancer railgun ronin "
    "selkie shinobi shortbow shroom shuriken spellcaster stackable tanky tengu tiefling treant typeless "
    "unstackable untargetable warband warhammer yokai"
)
"""These are sound, but too rare to be offered as corrections."""
_PREFIXES = word_set(
    "un re de non pre post anti mis sub super multi mini mega over under out co counter auto"
)
_SUFFIXES = word_set("s es ed d ing er r ers rs able less ness ish like y ly ful ify ize ise ward wards")
_INFLECTIONS = [
    re.compile(pattern)
    for pattern in (
        r"(.{3,}[^sxzyo])s",
        r"(.{2,}(?:[sxz]|[cs]h))es",
        r"(.{2,}e)d",
        r"(.{2,}[^t]e)rs",
        r"(.{2,}[^aeiouy]{2})(?:ed|ing)",
    )
]


@cache
def _tier(name: str) -> frozenset[str]:
    return frozenset((ASSETS / "words" / f"{name}.txt").read_text(encoding="utf-8").split())


def is_common(word: str) -> bool:
    """Among the 11,000 commonest. Like the rest here, it takes a word in lower case."""
    return word in _tier("common")


@lru_cache(maxsize=65536)
def is_usual(word: str) -> bool:
    """Among the 45,000 that most people know, or a gamer's word."""
    return word in _tier("common") or word in _tier("usual") or word in _GAMING


def is_word(word: str) -> bool:
    return is_usual(word) or word in _tier("rare") or word in _FANTASY


def words_among(spellings: set[str], with_rare: bool) -> set[str]:
    tiers = [_GAMING, *map(_tier, ("common", "usual", "rare") if with_rare else ("common", "usual"))]
    return set[str]().union(*(spellings & tier for tier in tiers))


def singular_of(key: str) -> str:
    """The word that has this stem: 'life' for 'lif'."""
    forms = (key, key + "e", key + "s", key + "se", key[:-1] + "ve", key[:-1] + "ie")
    return next((form for form in forms if is_usual(form) and stem(form) == key), key)


def is_known_abbreviation(capitals: str) -> bool:
    return capitals in _tier("rare")


def is_obscure(word: str) -> bool:
    """A word or a name that only the largest dictionaries have. Only those near a usual word are listed."""
    return word in _tier("obscure")


def is_inflected(word: str) -> bool:
    """Whether the list has the word in another regular form: 'teleports', 'breakpoint'."""
    if not word.endswith(("s", "e")) and is_word(word + "s"):
        return True
    return any((match := pattern.fullmatch(word)) and is_word(match[1]) for pattern in _INFLECTIONS)


def has_an_affix(word: str) -> bool:
    """Whether a word that the list lacks is soundly built from one that it has: 'unkillable'."""
    bases = [word, *(word[len(prefix) :] for prefix in _PREFIXES if word.startswith(prefix))]
    return any(len(base) >= 3 and (is_usual(base) or _is_derived(base)) for base in bases)


def is_compound(word: str) -> bool:
    """'Moonblade'."""
    return any(is_usual(word[:cut]) and is_usual(word[cut:]) for cut in range(3, len(word) - 2))


@lru_cache(maxsize=4096)
def words_with(letters: str) -> int:
    """How many common words have these letters in a row. A space stands for a word's start or end."""
    return _common_words().count(letters)


@cache
def _common_words() -> str:
    return f" {' '.join(_tier('common'))} "


def _is_derived(word: str) -> bool:
    for suffix in _SUFFIXES:
        base = word.removesuffix(suffix)
        if base == word or len(base) < 3 or (suffix in ("d", "r", "rs") and not base.endswith("e")):
            continue
        if is_word(base) and (len(base) > 3 or is_usual(base)):
            return True
        if suffix[0] in "aeiy" and (is_usual(base + "e") or (base[-1] == base[-2] and is_usual(base[:-1]))):
            return True
    return False


def two_edits_away(word: str) -> list[str]:
    from rapidfuzz import distance, process

    words = _starting_with(word[:2])
    return [found[0] for found in process.extract(word, words, scorer=distance.OSA.distance, score_cutoff=2)]


@lru_cache(maxsize=1024)
def _starting_with(letters: str) -> list[str]:
    return sorted(re.findall(f" ({letters}[^ ]*)", _common_words()))
