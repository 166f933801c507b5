import re
from collections.abc import Iterator
from itertools import pairwise

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading import lexicon
from printkit.analysis.checks.reading.english import FUNCTION_WORDS, GAME_STEMS, NUMBER_WORDS, stem, word_set
from printkit.analysis.checks.reading.game import Game, reads_as_english
from printkit.analysis.checks.reading.mix_ups import MIX_UPS
from printkit.analysis.checks.reading.prose import Prose, Word
from printkit.base.findings import Finding

PAGE = Page(
    "spelling",
    "slips, doubled words and common mix-ups, in English",
    """
    A word is reported only if the bundled list (American and British) lacks it and a likely word is near.
    Names, types, terms, fields and soundly coined words ("unkillable") are left alone, as are words with a
    capital in mid-sentence and words that three or more texts use. The mix-ups include it's and its,
    effect and affect, then and than, a and an. A deck whose `language` is another, or that does not read
    as English, is skipped. `--fix` removes a doubled small word and mends "it's own".
    """,
    """
    [[card]]
    name = "Plunder"
    text = "Steal a card from from an oponent."
    """,
)
_MAY_BE_DOUBLED = word_set("had that you it her no so very many really far much long ha ho bye well x")
_NEVER_DOUBLED = word_set("the a an of and or from your their with each")
_LONE_LETTERS = {"f": "if", "t": "it", "s": "is", "o": "to", "r": "or", "h": "he", "u": "you"}
_PREFIXES = word_set("un re de pre non mis dis co bi tri anti semi multi mid sub mega uber neo pseudo inter")
_WIDESPREAD = 3


def check(game: Game) -> Iterator[Finding]:
    if not game.is_english:
        return
    verdicts: dict[str, str | None] = {}
    own = game.own_words | game.name_words
    for prose in game.rules_text + game.flavor:
        doubtful = [word for word in prose.words if not lexicon.is_usual(word.lower) and word.stem not in own]
        if len(doubtful) > 2 and not reads_as_english([prose], own):
            continue
        for word in doubtful:
            if word.lower not in verdicts:
                verdicts[word.lower] = _meant_by(game, word.lower)
            if (meant := verdicts[word.lower]) and _may_be_a_slip(game, prose, word, meant):
                yield _slip(prose, word.start, word.end, meant)
        yield from _lone_letters(prose)
        yield from _doubled(prose)
        yield from _mixed_up(prose)


def _like(typed: str, meant: str) -> str:
    return meant[0].upper() + meant[1:] if typed[0].isupper() else meant


def _slip(prose: Prose, start: int, end: int, meant: str) -> Finding:
    typed = prose.text[start:end]
    hint = f"Did you mean '{_like(typed, meant)}'?"
    return prose.finding(PAGE.code, start, end, f"'{typed}' looks like a slip", hint)


def _may_be_a_slip(game: Game, prose: Prose, word: Word, meant: str) -> bool:
    if prose.is_generated(word.start, word.end) or not word.text[1:].islower():
        return False
    around = prose.text[word.start - 1 : word.start] + prose.text[word.end : word.end + 1]
    if any(mark in around for mark in "'’(") and prose.text[word.start - 1 : word.start] != "(":
        return False
    if word.lower in _PREFIXES and prose.text[word.end : word.end + 1] == "-":
        return False
    if prose.text[word.start - 1 : word.start] == "-" and any(
        lexicon.is_word(first.lower + word.lower) for first in prose.before(word.start, 1)
    ):
        return False
    if word.is_capitalised:
        # A name, unless it opens a sentence or is nearly a word that the deck leans on.
        is_familiar = game.uses[stem(meant)] >= 2 or stem(meant) in GAME_STEMS or meant in FUNCTION_WORDS
        is_long = len(word.text) > 5
        is_opening = prose.starts_clause(word.start) and prose.key != "flavor"
        return (is_opening and (is_familiar or is_long)) or (is_familiar and is_long)
    # Flavour is full of dialect, noises and made-up words.
    return prose.key != "flavor" or (
        lexicon.is_common(meant)
        and (len(word.text) > 4 or meant in FUNCTION_WORDS)
        and meant != word.lower + "g"
    )


def _meant_by(game: Game, word: str) -> str | None:
    word = word.removesuffix("'s")
    if len(word) < 2 or len(word) > 30 or not (word.isascii() and word.replace("'", "").isalpha()):
        return None
    if lexicon.is_usual(word) or re.search(r"(.)\1\1\1|'(?:ll|d|ve|re|em)$|^[ivx]+$", word):
        return None

    def likelihood(other: str) -> tuple[bool, bool, bool, int]:
        uses = game.uses[stem(other)]
        return uses > 0, lexicon.is_common(other), len(other) > len(word), uses

    def likeliest(words: Iterator[str]) -> str | None:
        fitting = [other for other in words if len(other) > 1 and lexicon.is_usual(other)]
        return max(fitting, key=likelihood, default=None)

    if lexicon.is_word(word):
        # A rare word, such as 'tun', that is one letter short of a word that the deck keeps using.
        meant = likeliest(lexicon.with_a_letter_more(word)) if game.uses[stem(word)] == 1 else None
        is_worn = (
            meant and len(word) > 2 and game.uses[stem(meant)] >= _WIDESPREAD and lexicon.is_common(meant)
        )
        return meant if is_worn and meant and meant[0] == word[0] else None
    by_hand = likeliest(lexicon.slips_of_the_hand(word))
    if by_hand and lexicon.is_common(by_hand) and (len(word) > 3 or by_hand in FUNCTION_WORDS):
        return by_hand
    if game.uses[stem(word)] >= _WIDESPREAD:
        return None
    near = likeliest(lexicon.one_edit_away(word))
    is_worn = near is not None and game.uses[stem(near)] > 0 and stem(near) != stem(word)
    if apart := _run_together(word):
        is_likelier = near is not None and (is_worn or lexicon.is_common(near)) and near not in apart.split()
        return near if is_likelier and len(word) > 4 else apart
    if lexicon.is_coined(word) and not (
        near and lexicon.is_common(near) and not _is_plainly_coined(word, near)
    ):
        return None
    if len(word) < 4 and not (is_worn or near in FUNCTION_WORDS):
        return None
    return near or (lexicon.two_edits_away(word) if len(word) > 7 else None)


def _is_plainly_coined(word: str, near: str) -> bool:
    """'Redeal' is no slip for 'reveal', but 'discared' is one for 'discard'."""
    is_prefixed = word.startswith(("re", "un", "de")) and lexicon.is_common(word[2:])
    return is_prefixed or word[:-1] == near or (word[:-1] == near[:-1] and word.endswith("er"))


def _run_together(word: str) -> str | None:
    for cut in range(1, len(word) - 1):
        left, right = word[:cut], word[cut:]
        small = [part in FUNCTION_WORDS or part in NUMBER_WORDS for part in (left, right)]
        is_affix = left in ("in", "un", "up", "off", "over", "under", "i", "be") or right in (
            "up",
            "off",
            "over",
            "in",
        )
        if lexicon.is_common(left) and lexicon.is_common(right) and any(small) and not is_affix:
            return f"{left} {right}"
    return None


def _lone_letters(prose: Prose) -> Iterator[Finding]:
    for match in re.finditer(r"(?:^|(?<=[a-z.,] ))([ftsorhu]) (?=([a-z]+))", prose.text):
        before = prose.before(match.start(), 1)
        is_named = bool(before) and before[0].lower in ("letter", "the", "an", "a", "and", "or", "of", "with")
        if match[2] in FUNCTION_WORDS and not is_named and prose.key != "flavor":
            meant = _LONE_LETTERS[match[1]]
            yield _slip(prose, *match.span(1), meant.title() if prose.starts_clause(match.start()) else meant)


def _doubled(prose: Prose) -> Iterator[Finding]:
    for first, second in pairwise(prose.words):
        if first.lower != second.text or prose.text[first.end : second.start] != " ":
            continue
        is_small = first.lower in FUNCTION_WORDS
        if (
            first.lower in _MAY_BE_DOUBLED
            or not first.text.isalpha()
            or prose.is_generated(first.start, second.end)
        ):
            continue
        if "-" in prose.text[first.start - 1 : first.start] + prose.text[second.end : second.end + 1]:
            continue
        is_name = first.is_capitalised and not prose.starts_clause(first.start)
        if not is_name and (is_small or (prose.key != "flavor" and lexicon.is_common(first.lower))):
            fix = first.text if first.lower in _NEVER_DOUBLED else None
            message = f"the word '{second.text}' is doubled"
            yield prose.finding(PAGE.code, first.start, second.end, message, "Remove one.", fix=fix)


def _mixed_up(prose: Prose) -> Iterator[Finding]:
    seen = set()
    words = {word.lower for word in prose.words}
    for mix_up in MIX_UPS:
        for match in () if words.isdisjoint(mix_up.wrong) else mix_up.pattern.finditer(prose.text):
            if match.start(1) not in seen:
                seen.add(match.start(1))
                right = _like(match[1], mix_up.right)
                message, hint = f"'{match[1]}' is the wrong word in '{match[0]}'", f"Did you mean '{right}'?"
                yield prose.finding(
                    PAGE.code, *match.span(1), message, hint, fix=right if mix_up.is_certain else None
                )
