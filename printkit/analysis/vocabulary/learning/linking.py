"""Finds every mention of a term in a text, in one pass from left to right."""

from collections import defaultdict

from printkit.analysis.vocabulary.language.card_games import GAME_STEMS, INSTRUCTIONS
from printkit.analysis.vocabulary.language.english import ARTICLES, FUNCTION_WORDS, stem, tenses
from printkit.analysis.vocabulary.language.lexicon import is_usual
from printkit.analysis.vocabulary.reading.text import GameText, WrittenWord
from printkit.analysis.vocabulary.terms import GameTerm, Key, Mention

_LONGEST_NAME = 12


class Linker:
    def __init__(self, terms: dict[Key, list[GameTerm]]) -> None:
        self._terms = {key: tuple(senses) for key, senses in terms.items()}
        for key, senses in terms.items():
            if verbs := tuple(term for term in senses if term.kind in ("keyword", "term")):
                for tense in tenses(verbs[0].name.split()[0].lower()):
                    self._terms.setdefault((stem(tense), *key[1:]), verbs)
        self._starts = {key[:length] for key in self._terms for length in range(1, len(key) + 1)}
        cards = [(key, term) for key, senses in terms.items() for term in senses if term.kind == "card"]
        self._by_id = {card.id: term for _, term in cards for card in term.cards}
        self._by_last_word: dict[str, list[GameTerm]] = defaultdict(list)
        for key, term in cards:
            if len(key) > 1 and key[-1] not in GAME_STEMS:
                self._by_last_word[key[-1]].append(term)
        self._telling = {key[0] for key in self._starts} | self._by_last_word.keys()
        """The stems at which a mention can start."""

    def mentions_in(self, text: GameText) -> list[Mention]:
        """The longest name at each place: 'Trigger Bomb' does not mention Trigger."""
        referred = [
            Mention(text, start, end, (self._by_id[span.reference],))
            for start, end, span in text.spans
            if span.reference in self._by_id
        ]
        found, words, reached = list(referred), text.words, 0
        for index in [index for index, word in enumerate(words) if word.stem in self._telling]:
            if index < reached:
                continue
            length, terms = self._longest_at(text, index) if self._may_start(words, index) else (1, ())
            mention = None
            if terms:
                mention = _mention(text, index, length, terms)
            elif words[index].stem in self._by_last_word:
                mention = self._by_short_name(text, index, found)
            if mention and not (referred and any(map(mention.overlaps, referred))):
                found.append(mention)
            reached = index + length
        return sorted(found, key=lambda mention: mention.start) if referred else found

    def _may_start(self, words: list[WrittenWord], index: int) -> bool:
        first = words[index].stem
        if (first,) not in self._starts:
            return False
        is_continued = index + 1 < len(words) and (first, words[index + 1].stem) in self._starts
        return is_continued or (first,) in self._terms or (first, "and") in self._starts

    def _longest_at(self, text: GameText, index: int) -> tuple[int, tuple[GameTerm, ...]]:
        best: tuple[int, tuple[GameTerm, ...]] = (1, ())
        key: Key = ()
        marks: set[str] = set()
        end = text.words[index].start
        for length, word in enumerate(text.words[index : index + _LONGEST_NAME], 1):
            if gap := text.plain[end : word.start].strip(" -"):
                marks.update(gap.replace("&", "").replace("’", "'"))
            key += ("and", word.stem) if gap == "&" else (word.stem,)
            end = word.end
            if key not in self._starts:
                break
            # A name runs across a comma or a full stop only if it has one.
            terms = self._terms.get(key, ())
            if terms and marks:
                terms = tuple(t for t in terms if marks <= set(t.name.replace("’", "'")))
            if terms:
                best = (length, terms)
        return best

    def _by_short_name(self, text: GameText, index: int, earlier: list[Mention]) -> Mention | None:
        word, terms = text.words[index], self._by_last_word[text.words[index].stem]
        if len(terms) > 1:
            terms = [term for term in terms if any(term in mention.terms for mention in earlier)]
        is_definite = index and text.words[index - 1].lower in ("the", "his", "her", "their", "your")
        follows = text.noun_phrase_at(word.end, 1)
        if (
            len(terms) == 1
            and word.is_capitalised
            and is_definite
            and not any(w.is_capitalised for w in follows)
        ):
            return Mention(text, word.start, word.end, (terms[0],), is_short=True)
        return None


def _mention(text: GameText, index: int, length: int, terms: tuple[GameTerm, ...]) -> Mention:
    words = text.words[index : index + length]
    start, end = (
        words[0].start,
        words[-1].end - 2 * (words[-1].lower.endswith("'s") and "'s" not in terms[0].name),
    )
    if terms[0].kind != "card":
        return Mention(text, start, end, terms)
    is_ordinary = text.role != "name" and _may_be_ordinary(text, words)
    if is_ordinary and len(terms) > 1:
        return Mention(text, start, end, (*terms[1:], terms[0]), is_ordinary=True)
    article = text.words[index - 1] if index else None
    if article and article.lower in ARTICLES and terms[0].name.lower().startswith(f"{article.lower} "):
        start = article.start
    return Mention(text, start, end, terms, is_ordinary)


def _may_be_ordinary(text: GameText, name: list[WrittenWord]) -> bool:
    first = name[0]
    if text.plain[first.start - 1 : first.start] in ('"', "“", "'", "‘"):
        return False
    if not first.is_capitalised:
        return all(is_usual(word.lower) or word.text.isdigit() for word in name)
    is_everyday = first.lower in FUNCTION_WORDS or first.stem in GAME_STEMS or first.root in INSTRUCTIONS
    return len(name) == 1 and is_everyday and text.starts_clause(first.start)
