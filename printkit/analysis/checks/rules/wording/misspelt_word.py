"""A word of a sentence that the dictionary lacks, and that is near one it has."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.card_games import GAME_STEMS
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, stem
from printkit.analysis.vocabulary.language.misspellings import Correction, cased_like, correction
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.phrases import quotations
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText, WrittenWord
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "spelling"
_LONE_LETTERS = {"f": "if", "t": "it", "s": "is", "o": "to", "r": "or", "h": "he", "u": "you"}
_SPACED_OUT = re.compile(r"\b(?:[a-zA-Z] ){3}")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    verdicts: dict[str, Correction | None] = {}
    for text in game.rules_text + game.flavor if game.is_english else ():
        doubtful = [
            word
            for word in text.words
            if not lexicon.is_usual(word.lower)
            and word.stem not in game.own_words
            and word.stem not in game.name_words
        ]
        if len(doubtful) > 2 and not game.reads_as_english([text]):
            continue
        for word in doubtful:
            if word.lower not in verdicts:
                verdicts[word.lower] = correction(word.lower, game.uses)
            if (found := verdicts[word.lower]) and _is_whole_word(text, word):
                is_sure = _is_sure(game, text, word, found)
                if is_sure or (
                    (word.text.islower() or text.starts_clause(word.start))
                    and (text.role != "flavor" or lexicon.is_common(found.meant))
                ):
                    yield misspelt(text.excerpt([word]), found.meant, is_guess=not is_sure)
        yield from _lone_letters(text)


def misspelt(word: Excerpt, meant: str, is_guess: bool = False) -> Finding:
    hint = f"Did you mean '{cased_like(str(word), meant)}'?"
    return warning(CODE, word, f"'{word}' may be misspelled", hint, is_guess=is_guess)


def _is_whole_word(text: GameText, word: WrittenWord) -> bool:
    """Not an abbreviation, a piece of dialect, or a part of a hyphenated word."""
    left, right = text.plain[word.start - 1 : word.start], text.plain[word.end : word.end + 1]
    if text.excerpt([word]).is_generated or not word.text[1:].islower():
        return False
    if left == "." and text.plain[word.start - 2 : word.start - 1].islower():
        return False  # a file's ending
    if (left != "(" and any(mark in left + right for mark in "'’(")) or (
        right == "-" and len(word.text) <= 6
    ):
        return False
    before = text.excerpt([word]).words_before(1) if left == "-" else []
    return not any(lexicon.is_word(first.lower + word.lower) for first in before)


def _is_sure(game: Game, text: GameText, word: WrittenWord, found: Correction) -> bool:
    meant = found.meant
    is_quoted = any(
        len(quote.words) < 4 and quote.start <= word.start < quote.end for quote in quotations(text)
    )
    is_far = " " not in meant and meant not in lexicon.one_edit_away(word.lower.removesuffix("'s"))
    is_short_form = len(word.text) > 3 and any(
        other.startswith(word.lower) and len(other) > len(word.lower) + 3 for other in game.uses
    )
    is_short_form = is_short_form or (not set(word.lower) & set("aeiouy") and word.lower.endswith("s"))
    if len(word.text) < 3 or is_short_form or is_quoted or (is_far and word.lower[:3] != meant[:3]):
        return False
    is_familiar = game.uses[stem(meant)] >= 2 or stem(meant) in GAME_STEMS or meant in FUNCTION_WORDS
    is_long = len(word.text) > 5
    if word.is_capitalised:
        # It is a name, unless it opens a sentence or is nearly a word that the game leans on.
        if meant[0] != word.lower[0] and meant[1:] == word.lower[1:]:
            return False  # a pun, such as 'Zummon'; a typo seldom changes the first letter
        is_in_prose = any(not other.is_capitalised for other in text.words_in(word.end, word.end + 3))
        is_opening = (
            text.starts_clause(word.start)
            and (is_long or is_in_prose)
            and (
                game.uses[word.stem] == 1
                or (found.is_typing_error and lexicon.is_common(meant) and not text.is_example)
            )
        )
        if text.role == "flavor" or text.is_example:
            return (
                is_long
                and found.is_typing_error
                and (is_familiar or (is_opening and lexicon.is_common(meant)))
            )
        return (is_opening and (is_familiar or (is_long and found.is_typing_error))) or (
            is_familiar and (is_long or (found.is_typing_error and game.uses[word.stem] == 1))
        )
    if text.role == "flavor":
        # Flavour is full of dialect, noises and invented words.
        is_plain = (
            lexicon.is_common(meant) and is_long and meant[0] == word.lower[0] and game.uses[word.stem] == 1
        )
        return meant != word.lower + "g" and (found.is_typing_error or is_plain or meant in FUNCTION_WORDS)
    is_invented = game.uses[word.stem] > 1 or not lexicon.is_common(meant) or not is_long
    return found.is_typing_error or is_familiar or " " in meant or "'" in meant or not is_invented


def _lone_letters(text: GameText) -> Iterator[Finding]:
    # Several are the letters of a spaced-out word, or of a code.
    if not 0 < sum(word.text in _LONE_LETTERS for word in text.words) <= 2 or _SPACED_OUT.search(text.plain):
        return
    for match in re.finditer(r"(?:^|(?<=[a-z.,] ))([ftsorhu]) (?=([a-z]+))", text.plain):
        letter = Excerpt(text, *match.span(1))
        is_named = re.search(r"\b(?:letter|the|an?|and|or|of|with) $", letter.before)
        if match[2] in FUNCTION_WORDS and not is_named and text.role != "flavor":
            meant = _LONE_LETTERS[match[1]]
            yield misspelt(letter, meant.title() if text.starts_clause(letter.start) else meant)
