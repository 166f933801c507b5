"""A sentence that other cards have too, but for punctuation or a small word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from printkit.analysis.checks.difference import first_difference
from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import WORD, word_set
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import listed

CODE = "odd-one-out"
_FILLERS = word_set("the a an same then that of immediately")
_ALIKE = {"can": "may", "cannot": "may not", "cant": "may not", "every": "each", "whenever": "when"}
_ALIKE |= {"onto": "on", "into": "in", "pick": "choose", "select": "choose"}
_ALIKE_PHRASES = {"his or her": "their", "comes into play": "enters play", "beginning of": "start of"}
_ALIKE_PHRASES |= {"randomly": "at random", "can not": "cannot"}
_PHRASE = re.compile(rf"\b(?:{'|'.join(_ALIKE_PHRASES)})\b")
_DIGITS = re.compile(r"\d+")
_SHORTEST_SENTENCE = 4
IS_STYLE = True


def _part(sentence: Excerpt, words: str) -> Excerpt:
    at = sentence.text.rich.find(words, sentence.start, sentence.end) if words else -1
    return sentence if at < 0 else Excerpt(sentence.text, at, at + len(words))


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    groups: dict[str, dict[str, list[Excerpt]]] = defaultdict(lambda: defaultdict(list))
    for text in vocabulary.game.card_text:
        for sentence in text.sentences:
            wording = _DIGITS.sub("0", str(sentence)).replace("’", "'")
            wording = wording.replace("“", '"').replace("”", '"').rstrip(')"')
            if (gist := _gist(wording)) is not None:
                groups[gist][wording].append(sentence)
    for wordings in groups.values():
        usual, *others = sorted(wordings, key=lambda wording: -len(wordings[wording]))
        for wording in others:
            odd, model = wordings[wording], wordings[usual]
            if _is_stray(wording, usual, odd, model):
                ours, theirs = first_difference(str(odd[0]), _with_numbers_of(str(odd[0]), str(model[0])))
                fellows = list(dict.fromkeys(s.card.label for s in model if s.card))
                related = Related("worded otherwise here", _part(model[0], theirs).position())
                message = f"'{ours}' is '{theirs}' in the same sentence on {listed(fellows, 3)}"
                hint = "Word them alike, unless they are meant to differ."
                yield warning(CODE, _part(odd[0], ours), message, hint, related)


@lru_cache(maxsize=4096)
def _gist(wording: str) -> str | None:
    """None for a sentence that is too short to compare."""
    words = re.findall(r"\w+|[+\-<>=%/](?= ?\d)|[^\w\s.,;:!?\"()\-–—]", _in_usual_phrases(wording))
    gist = " ".join(_ALIKE.get(word, word) for word in words if word not in _FILLERS)
    return gist if len(words) >= _SHORTEST_SENTENCE else None


def _in_usual_phrases(wording: str) -> str:
    return _PHRASE.sub(lambda match: _ALIKE_PHRASES[match[0]], wording.lower().replace("'", ""))


def _with_numbers_of(ours: str, theirs: str) -> str:
    numbers = iter(re.findall(r"\d+", ours))
    return re.sub(r"\d+", lambda match: next(numbers, match[0]), theirs)


def _is_stray(wording: str, usual: str, odd: list[Excerpt], model: list[Excerpt]) -> bool:
    names = [{s.card.name for s in sentences if s.card} for sentences in (odd, model)]
    if names[0] == names[1]:  # one card, or one name, which is for duplicate-name
        return False
    ours, theirs = (WORD.findall(text.lower().replace("'", "")) for text in (wording, usual))
    if ours == theirs:
        return len(names[1]) > len(names[0]) or len(names[0]) == 1
    # 'A card' and 'the card' are different rules; only a word that is there or not is a stray.
    differing = set(ours) ^ set(theirs)
    is_swap = len(differing & {"a", "an", "the", "that"}) > 1 and differing != {"a", "an"}
    is_sequel = "then" in (ours[0], theirs[0]) and ours[0] != theirs[0]
    return len(names[1]) >= 2 * len(names[0]) and not is_swap and not is_sequel
