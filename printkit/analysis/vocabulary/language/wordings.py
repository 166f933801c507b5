"""Different ways in which card games say one thing. A game that has chosen one should keep to it."""

import re
from functools import cache
from typing import NamedTuple

from printkit.analysis.vocabulary.language.english import NUMBER, tenses


class Alternatives(NamedTuple):
    kind: str
    """Where in a sentence the words count: as a "place", "amount", "kind" or "verb"; a "phrase" anywhere."""
    wordings: tuple[str, ...]
    """Nouns and verbs in their plain form; phrases as regular expressions."""


def _each(kind: str, *groups: str) -> list[Alternatives]:
    return [Alternatives(kind, tuple(group.split(", "))) for group in groups]


_TURN = r"(?:your|their|each|every|the|this|its \w+) (?:next )?(?:turn|round)"
_PERIOD = r"(?:an?|your|their|each|every|the|this|its \w+) (?:next )?(?!game|match|of )\w+"
_THIS = r"(?:this(?: \w+)?|it)"
ALTERNATIVES = (
    *_each(
        "place",
        "discard pile, graveyard, discard stack, discard deck, discard zone, trash pile, scrap pile, "
        "boneyard, waste pile, junk pile, crypt, grave",
        "deck, draw pile, library, draw deck, draw stack",
        "battlefield, field, play area, tableau, arena",
        "market, shop, store, trade row, offer",
        "supply, bank, stock, reserve",
    ),
    *_each(
        "amount",
        "health, life, hit point, life point, hp",
        "victory point, vp, prestige, glory",
        "space, square, cell, hex",
        "damage, wound, harm",
    ),
    *_each("kind", "creature, minion, unit, monster, ally, follower", "opponent, rival, adversary"),
    *_each(
        "verb",
        "exile, banish, trash, scrap, purge",
        "tap, exhaust, kneel",
        "untap, ready, refresh, unexhaust",
        "destroy, kill, slay, defeat, vanquish, delete, demolish",
        "buy, purchase, acquire",
        "discard, ditch, dump, jettison",
        "heal, restore, mend",
    ),
    *_each(
        "phrase",
        "next to, adjacent(?: to)?, neighbou?ring, adjoining",
        rf"start of {_PERIOD}, beginning of (?:each of )?{_PERIOD}, start of each of your \w+, "
        r"at start of (?:turn|round), "
        rf"(?:when|as|whenever) {_PERIOD} (?:begins|starts|opens|commences), "
        rf"(?:when|as) you (?:begin|start) {_TURN}, (?:at|on|upon) (?:your |the )?(?:turn"
        rf"|round)(?:'s)? (?:start|begin|beginning), (?:outset|opening) of {_PERIOD}, "
        rf"top of (?:{_TURN}|(?<=\bat the top of ){_PERIOD}(?=\x2c)), "
        r"before (?:each|every) \w+(?=\x2c)",
        rf"at the end of {_PERIOD}, "
        rf"(?:when|as|whenever) {_PERIOD} (?:ends|finishes|closes|concludes|is over), "
        rf"when you (?:end|finish) {_TURN}, (?:at|on) (?:your )?turn(?:'s)? end, "
        r"at end of (?:turn|round), "
        rf"at the (?:close|conclusion|finish) of {_PERIOD}, after (?:each|every) \w+(?=\x2c)",
        rf"until (?:the )?end of (?:\w+ )?(?:turn|round), for the (?:rest"
        rf"|remainder) of {_TURN}, until (?!\w+ next){_TURN} ends",
        r"at the end of the game, when the game (?:ends|is over), at (?:the )?game(?:'s)? end",
        r"once per (?!game|match)\w+, once (?:a (?:turn|round|day)|(?:each|every) (?!game|match|player)\w+), "
        r"one time (?:per|a|each|every) (?!game|match)\w+",
        rf"when you play {_THIS}, when (?:{_THIS} is )?played, when {_THIS} enters play, "
        rf"when {_THIS} comes into play, (?:on|upon) play(?=[:\x2c]), when {_THIS} arrives, "
        r"(?:on|upon) (?:deployment|arrival|entry)(?=[:\x2c])",
    ),
)
_CONTEXTS = {
    "place": (r"(?:\b(?:your|their|the|an?|his|her|own)|['’]s) ", r"(?! (?:cards?|phase|step|tokens?)\b)"),
    "amount": (rf"(?:{NUMBER}|\d|\b(?:no|much|many|most|least|your|its|their|x)) (?:more |less )?", ""),
    "kind": (r"\b(?:an?|each|every|all|any|target|another|your|that|one|two|enemy|friendly|other) ", ""),
    "verb": (r"(?<!\bthe )(?<!\ba )(?<!\byour )(?<!\d )\b", r"(?! (?:pile|phase|step|token|to)\b)"),
    "phrase": (r"\b", r"(?!\w)"),
}
"""What must stand before and after the words."""


def any_form_of(words: str) -> str:
    """A pattern for the words, each in any of its forms: 'draw piles', 'removed from play'."""

    def forms(word: str) -> str:
        written = {word, word + "s", word + "es", word.removesuffix("y") + "ies", *tenses(word)}
        return f"(?:{'|'.join(map(re.escape, sorted(written, key=lambda form: (-len(form), form))))})"

    return r"(?<![^\W_])" + r"[\s-]+".join(map(forms, words.lower().split() or [" "])) + r"(?![^\W_])"


@cache
def pattern_for(kind: str, wording: str) -> re.Pattern[str]:
    """Its group "words" is the wording itself."""
    before, after = _CONTEXTS[kind]
    words = wording if kind == "phrase" else any_form_of(wording)
    return re.compile(f"{before}(?P<words>{words}){after}", re.IGNORECASE)


@cache
def cue_of(wording: str) -> str:
    """Letters that every use of the wording holds, so that most texts need not be searched."""
    fixed = re.sub(r"\(\?[:=!](?:[^()]|\([^()]*\))*\)\??|\\\w+\+?|\w\?", " ", wording)
    return max(fixed.split(), key=len, default="").rstrip("ey")
