"""Finds the words that stand where another does: 'reef' in 'the top card of the ...'."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from printkit.analysis.vocabulary.language.english import DETERMINERS, NUMBER_WORDS, PHRASE_ENDS, word_set
from printkit.analysis.vocabulary.reading.text import Excerpt, WrittenWord

if TYPE_CHECKING:
    from printkit.analysis.vocabulary.vocabulary import Vocabulary

_SKIPPED = word_set("is are may")
_STOP, _SOME, _CARD = ".", "a", "card"
_MOST_NEIGHBOURS = 3
_MOST_SENTENCES = 1500


class _Token(NamedTuple):
    kind: str
    """The word's root; or else the same for all amounts and articles, for all cards, and for all stops."""
    word: WrittenWord | None


class Slots:
    def __init__(self, vocabulary: "Vocabulary") -> None:
        self._vocabulary = vocabulary

    @cached_property
    def _sentences(self) -> dict[Excerpt, list[_Token]]:
        game = self._vocabulary.game
        distinct = {s.plain: s for text in game.explanations + game.card_text for s in text.sentences}
        return {sentence: self._tokens(sentence) for sentence in list(distinct.values())[-_MOST_SENTENCES:]}

    def _tokens(self, sentence: Excerpt) -> list[_Token]:
        tokens, end = [_Token(_STOP, None)], sentence.start
        cards = [
            m for m in self._vocabulary.mentions_in(sentence) if m.as_a("type", "card") and not m.is_ordinary
        ]
        for word in sentence.words:
            if not set(sentence.text.plain[end : word.start]).isdisjoint(",;:()"):
                tokens.append(_Token(_STOP, None))
            end = word.end
            if word.lower in DETERMINERS or word.lower in NUMBER_WORDS or word.text.isdigit():
                kind = _SOME if word.lower != "this" else word.lower
            else:
                kind = _CARD if any(m.start <= word.start < m.end for m in cards) else word.root
            if word.lower not in _SKIPPED and kind != tokens[-1].kind:
                tokens.append(_Token(kind, word))
        return [*tokens, _Token(_STOP, None)]

    def rivals_of(self, place: Excerpt) -> list[tuple[Excerpt, float]]:
        """Other words with this one's neighbours, each with how many it shares, the most alike first."""
        own = self._tokens(place.sentence)
        at = next((at for at, token in enumerate(own) if token.word == place.words[0]), None)
        if at is None:
            return []
        found = []
        for sentence, tokens in self._sentences.items():
            for index, (kind, word) in enumerate(tokens):
                if word and kind not in (_SOME, own[at].kind) and sentence.text is not place.text:
                    left = _shared(
                        reversed(own[:at]), reversed(tokens[max(index - _MOST_NEIGHBOURS, 0) : index])
                    )
                    right = _shared(own[at + 1 :], tokens[index + 1 : index + 1 + _MOST_NEIGHBOURS])
                    right = right or 0.5 * (_ends_a_phrase(own[at + 1]) and _ends_a_phrase(tokens[index + 1]))
                    if right and left + right > 1:
                        found.append((sentence.text.excerpt([word]), left + right))
        return sorted(found, key=lambda rival: (-rival[1], rival[0].card is None))


def _shared(ours: Iterable[_Token], theirs: Iterable[_Token]) -> float:
    shared = 0.0
    for one, other in zip(ours, theirs, strict=False):
        if one.kind != other.kind:
            break
        shared += 0.5 if _is_small(one) else 1
        if one.word is None:
            break
    return shared


def _ends_a_phrase(token: _Token) -> bool:
    return _is_small(token) and token.kind != _SOME


def _is_small(token: _Token) -> bool:
    return token.word is None or token.kind == _SOME or token.word.lower in PHRASE_ENDS
