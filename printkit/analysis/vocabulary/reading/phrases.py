"""The stretches of a text that stand out: quotations, capitals, keywords and symbols."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from printkit.analysis.vocabulary.language.card_games import INSTRUCTIONS
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS
from printkit.analysis.vocabulary.reading.text import BLANK, MOST_OF_A_KIND, Excerpt, GameText, WrittenWord

_QUOTED = re.compile(r"[\"“„«]([^\"“”„«»\n]{0,400})[\"”“»]|(?<![\w.])['‘](\w[^'‘’\n]{0,60})['’](?!\w)")
_LABEL = re.compile(
    r"[\s\"“•*-]*(?P<name>[^\W\d_]{2,}(?:[ -][^\W\d_]+){0,2}?)(?: +\(?(?P<amount>\d{1,3}|[XN])\b\)?)? *"
    r"(?:(?P<colon>(?:\([^()]{0,20}\) *)?:(?!\S)|[–—]|-(?= ))|[(\[](?P<reminder>[^()]{8,400}?)[)\]]"
    r"|(?P<stop>[.,;]|$|(?=\n)))"
)
_SYMBOL = re.compile(
    r"\{[^{}\s]{1,20}}|\[[^\[\]\n]{1,20}(?<![a-z]{3}\.)]|:[a-z_]{2,20}:|<(?!(?:strong|span|small|big|div|sub|sup|font|center)>)[a-z]{3,20}>"
    r"|[$€£¥¢¤\u2190-\u2bff\U0001f000-\U0001faff]"
)


def quotations(text: GameText) -> list[Excerpt]:
    """What stands between quotation marks, without the spaces and stops at its ends."""
    found = []
    for match in islice(_QUOTED.finditer(text.plain), MOST_OF_A_KIND):
        inner = match[match.lastindex or 1]
        start = match.start(match.lastindex or 1) + len(inner) - len(inner.lstrip())
        if (kept := inner.lstrip().rstrip(" .,;!?")) and BLANK not in kept:
            found.append(Excerpt(text, start, start + len(kept)))
    return found


def capitalised_runs(text: GameText, joiners: Container[str] = ("of", "the")) -> Iterator[list[WrittenWord]]:
    """Neighbouring words with a capital, and any `joiners` between them. CAPITALS are emphasis."""
    run: list[WrittenWord] = []
    for word in [*text.words, None]:
        if word and not run and not word.is_capitalised:
            continue
        is_title = word is not None and word.is_capitalised and not word.text.isupper()
        if (
            run
            and word
            and text.are_joined(run[-1], word)
            and not run[-1].lower.endswith("'s")
            and (is_title or word.text in joiners)
        ):
            run.append(word)
            continue
        while run and not run[-1].is_capitalised:
            run.pop()
        if run:
            yield run
        run = [word] if word and is_title else []


@dataclass(slots=True, unsafe_hash=True)
class Label(Excerpt):
    """Words that stand as a keyword does: 'Shatter: ...', 'Haggle 2 (...)', 'Swift.' or in bold."""

    style: Literal["colon", "brackets", "alone", "bold"]
    amount: str = ""
    explanation: Excerpt | None = None
    """What follows its colon or dash, or stands in its brackets."""


def labels(text: GameText) -> list[Label]:
    found: list[Label] = []
    at = 0
    for sentence in text.sentences[:MOST_OF_A_KIND]:
        if sentence.start >= at:
            at = _read_labels(text, sentence, found)
    for index, label in enumerate(found):
        if label.style == "colon" and label.explanation:
            end = next(
                (other.start for other in found[index + 1 :] if other.style == "colon"), len(text.plain)
            )
            explanation = Excerpt(text, label.explanation.start, end)
            found[index] = Label(text, label.start, label.end, "colon", label.amount, explanation)
    for start, end, is_bold in text.emphasised:
        words = [word for word in text.words_in(start, end) if word.text[0].isalpha() and word.text != "X"]
        if is_bold and 1 <= len(words) <= 3 and not any(map(text.excerpt(words).overlaps, found)):
            found.append(Label(text, words[0].start, words[-1].end, "bold"))
    return found


def _read_labels(text: GameText, sentence: Excerpt, found: list[Label]) -> int:
    """Add the labels that open a sentence, and give the offset after them."""
    at = sentence.start
    listed: list[Label] = []
    while at < sentence.end and len(found) < MOST_OF_A_KIND and (match := _LABEL.match(text.plain, at)):
        start, end = match.span("name")
        words, amount, at = text.words_in(start, end), match["amount"] or "", match.end()
        if match["colon"]:
            rest = len(text.plain) - len(text.plain[at:].lstrip())
            found += [*listed, Label(text, start, end, "colon", amount, Excerpt(text, rest, rest))]
            return at
        is_instruction = len(words) > 1 and words[0].root in INSTRUCTIONS
        if not words or len(words) > 2 or is_instruction or any(w.lower in FUNCTION_WORDS for w in words):
            break
        if not (listed or words[0].is_capitalised):
            break
        if match["reminder"]:
            found += [
                *listed,
                Label(text, start, end, "brackets", amount, Excerpt(text, *match.span("reminder"))),
            ]
            listed = []
            at += text.plain[at : at + 1] in (",", ".", ";")
        else:
            listed.append(Label(text, start, end, "alone", amount))
            # 'Otherwise, draw a card' opens like a list of keywords, but does not end like one.
            if match["stop"] not in (",", ";"):
                found += listed
                return at
    return sentence.start


@dataclass(slots=True, unsafe_hash=True)
class WrittenSymbol(Excerpt):
    """An icon, an emoji, or a typed stand-in such as {G} or [coin]."""

    name: str
    """The words that its own name suggests, in lower case."""


def symbols(text: GameText) -> list[WrittenSymbol]:
    found = []
    for match in islice(_SYMBOL.finditer(text.rich), MOST_OF_A_KIND):
        name = match[0][1:-1] if len(match[0]) > 1 else unicodedata.name(match[0], "")
        found.append(WrittenSymbol(text, *match.span(), re.sub(r"^icon:|[_-]", " ", name.lower()).strip()))
    return found
