"""Finds a keyword, a term or a card's name that is translated in two ways.

It knows no language, so a word counts as present when most of its first letters are.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.base.findings import Finding, Related, position_of
from printkit.deck.markup import BRACES, REFERENCE
from printkit.deck.notation.stretches import END_OF_WORD, START_OF_WORD
from printkit.deck.translation.edition import forms_of
from printkit.deck.translation.messages import Message

CODE = "translation-drift"
_PROSE = ("text", "field", "rules", "meaning", "value", "template")
_BOLD = re.compile(r"\*\*([^*\n]{2,40}?)[ \xa0\u202f]?[:.]?\*\*")
_LABEL = re.compile(
    r"(?:^|(?<=[.!?。] )|(?<=。))([^\W\d_][^\n.,:;!?*：。]{0,24}?)(?: [\dX]+)?[ \xa0\u202f]?[:：]", re.M
)
_ALONE = re.compile(r"([^\W\d_]{3,20})(?: [\dX]+)?(?:[.,(]| \(|$)", re.M)
_OPENING = re.compile(r"([^\n.,:;(（。\d]{2,30}?) ?(?:[\dX]+ ?)?(?:[.,(（。]|$)", re.M)
_MOST_FOLLOWED = 300
_MOST_WORDS_OF_A_NAME = 5


class _Pair(NamedTuple):
    message: Message
    source: str
    translation: str


def check_words(messages: Sequence[Message]) -> Iterator[Finding]:
    done = [message for message in messages if message.state == "translated"]
    prose = [_Pair(m, _words(m.source), _words(m.translation)) for m in done if m.context in _PROSE]
    named = [m for m in done if m.context in ("keyword", "term", "type", "name")]
    yield from _named(named, prose)
    declared = {form.casefold() for message in named for form in forms_of(message.source)}
    yield from _set_off(prose, declared)


def _words(text: str) -> str:
    """A reference prints the right name by itself."""
    return BRACES.sub("…", REFERENCE.sub("…", text))


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not "\u0300" <= char <= "\u036f")


def _holds(text: str, phrase: str) -> bool:
    words = re.findall(r"[^\W\d_]+", _bare(phrase))
    longest = max(map(len, words), default=0)
    # Short words are articles and prepositions, which change with their neighbours.
    stems = [word[: max(3, (len(word) + 1) // 2)] for word in words if len(word) >= min(4, longest)]
    return all(stem in _bare(text) for stem in stems)


def _named(named: list[Message], prose: list[_Pair]) -> Iterator[Finding]:
    """What has a translation of its own must have it in every text."""
    by_form: dict[str, list[Message]] = defaultdict(list)
    for message in named:
        for form in forms_of(message.source) if message.context == "keyword" else [message.source]:
            if len(form.split()) <= _MOST_WORDS_OF_A_NAME:
                for spelling in {form, form[:1].upper() + form[1:]}:
                    by_form[spelling].append(message)
    if not by_form:
        return
    forms = "|".join(map(re.escape, sorted(by_form, key=len, reverse=True)))
    pattern = re.compile(f"{START_OF_WORD}({forms})s?{END_OF_WORD}")
    uses: dict[Message, dict[_Pair, bool]] = defaultdict(dict)
    for pair in prose:
        for found in pattern.finditer(pair.source):
            senses = by_form[found[1]]
            # At the start of a sentence, Strike may be a verb and not the card.
            opens = not pair.source[: found.start()].rstrip(" *").rpartition("\n")[2][-1:].strip(".!?:")
            if not (opens and " " not in found[1] and senses[0].context in ("name", "type")):
                said = (form for sense in senses for form in forms_of(sense.translation))
                uses[senses[0]][pair] = any(_holds(pair.translation, form) for form in said)
    for entry, held in uses.items():
        strays = [pair for pair, is_held in held.items() if not is_held]
        # A term in small letters is also an everyday word, above all in a rulebook's prose.
        if entry.source[:1].islower() and entry.context != "keyword":
            strays = [
                p for p in strays if (4 if p.message.context == "rules" else 2) * len(strays) <= len(held)
            ]
        for pair in strays:
            yield _finding(
                pair.message, forms_of(entry.source)[0], entry.translation.split("|")[0].strip(), entry
            )


def _set_off(prose: list[_Pair], declared: set[str]) -> Iterator[Finding]:
    """Words in bold, before a colon or alone at the start pair up with those in the same place."""
    said: dict[str, list[tuple[str, _Pair]]] = defaultdict(list)
    for pair in prose:
        found: dict[str, str] = {}
        for pattern in (_BOLD, _LABEL):
            old, new = pattern.findall(pair.source), pattern.findall(pair.translation)
            if len(old) == len(new) and (pattern is _LABEL or len(old) == 1):
                found |= dict(zip(old, new, strict=True))
        alone, opening = _ALONE.match(pair.source), _OPENING.match(pair.translation)
        if alone and opening and pair.message.context in ("text", "field") and alone[1][0].isupper():
            found[alone[1]] = opening[1]
        for word, translation in found.items():
            if word.casefold() not in declared and len(word.split()) <= 2 and "…" not in word:
                said[word].append((translation.strip(), pair))
    for word, uses in said.items():
        usual = Counter(translation for translation, _ in uses).most_common(1)[0][0]
        model = next(pair.message for translation, pair in uses if translation == usual)
        paired = {pair for _, pair in uses}
        mid_sentence = re.compile(rf"[^\W\d_] {re.escape(word)}{END_OF_WORD}(?! [A-Z])")
        for pair in prose if word[0].isupper() and len(said) <= _MOST_FOLLOWED else ():
            is_stray = pair not in paired and word in pair.source and not _holds(pair.translation, usual)
            if is_stray and pair.message.context != "rules" and mid_sentence.search(pair.source):
                yield _finding(pair.message, word, usual, model)
        for translation, pair in uses:
            if not (_holds(pair.translation, usual) or _holds(usual, translation)):
                yield _finding(pair.message, word, usual, model, translation)


def _finding(message: Message, word: str, usual: str, model: Message, instead: str = "") -> Finding:
    here = f"as '{instead}' here" if instead else "otherwise here"
    return Finding(
        CODE,
        "warning",
        f"'{word}' is translated {here}, and as '{usual}' elsewhere",
        message.origin.position(instead or None) if message.origin else position_of(None),
        message.first_use.card,
        "Use one word for it, so that players know it is the same thing.",
        (Related(f"'{usual}'", model.origin.position(usual) if model.origin else position_of(None)),),
    )


def check_names(messages: Sequence[Message]) -> Iterator[Finding]:
    """Two cards, types or keywords that have become one."""
    first: dict[tuple[str, str], Message] = {}
    for message in messages:
        if message.context in ("name", "type", "keyword") and message.state == "translated":
            other = first.setdefault((message.context, message.translation.casefold()), message)
            if other.source.casefold() != message.source.casefold():
                text = (
                    f"'{other.source}' and '{message.source}' are both translated as '{message.translation}'"
                )
                related = (Related("the other", position_of(other.origin)),)
                hint = "Give each a name of its own."
                yield Finding(
                    CODE, "warning", text, position_of(message.origin), message.first_use.card, hint, related
                )
