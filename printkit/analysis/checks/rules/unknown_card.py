import re
from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.english import (
    ARTICLES,
    FUNCTION_WORDS,
    GAME_STEMS,
    WORD,
    fold,
    stems,
    word_set,
)
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.lexicon import is_usual, is_word
from printkit.analysis.checks.reading.phrases import capitalised_runs, quotations
from printkit.analysis.checks.reading.prose import Prose, Word
from printkit.base.findings import Finding, Related

PAGE = Page(
    "unknown-card",
    "a name that reads as a card's and is none, or nearly matches one",
    """
    It looks at words in quotes and words with capitals, after folding case, plurals, articles and
    punctuation. A near miss is offered its match. Any other name is reported only where the sentence
    treats it as a card ("give the Extra", "search for", "is in play") or the deck habitually quotes its
    cards. Things said aloud, states, counters and parts of a name are left alone. Write `[[Name]]` to have
    a name checked with certainty.
    """,
    """
    [[card]]
    name = "Grappling Hook"

    [[card]]
    name = "Chandler"
    text = 'Search the deck for "Grapling Hook".'
    """,
)
_LONGEST_NAME = 7
_SPOKEN = word_set(
    "say says said saying shout shouts yell yells cry cries call calls announce announces declare declares "
    "sing sings whisper ask asks answer word words letter letters phrase write writes reads spell considered "
    "marked labelled labeled contains containing keyword type types subtype text means becomes rename renamed"
)
_CARD_VERBS = word_set(
    "destroy destroys play plays played discard discards control controls own owns give gives take takes "
    "get gets hold holds sacrifice reveal retrieve summon fetch equip"
)
_BEFORE_A_NAME = word_set("if unless while when whenever by against except")
_BEFORE_A_TITLE = _BEFORE_A_NAME | word_set("with to from on onto for of the a an your")
_AS_A_CARD = re.compile(
    r"[\"”'’]?s? (?:cards?\b|(?:is|are) (?:not )?(?:in play|on the table|destroyed|played|discarded)"
    r"|(?:from|into|in|to) (?:your|the|their|its owner['’]s) (?:hand|deck|draw pile|discard pile)|into play)"
)
_AS_SOMETHING_ELSE = re.compile(
    r"[\"”'’]? (?:counter|token|marker|abilit|effect|status|state|type|keyword|phase|step|pile|rule|section"
    r"|space|zone|side|icon|symbol|variant|variation|mode|deck|in (?:its|their|the|his|her) (?:name|title))"
)


def check(game: Game) -> Iterator[Finding]:
    texts = [prose for prose in game.rules_text if prose.key != "heading"]
    quoted = [(prose, start, end) for prose in texts for start, end in quotations(prose)]
    names = [prose.text[start:end] for prose, start, end in quoted if prose.text[start].isupper()]
    of_cards = sum(bool(game.names.called(name)) for name in names)
    quotes_its_cards = of_cards >= 2 and of_cards >= len(names) * 0.6
    headings = {fold(prose.text) for prose in game.rules if prose.key == "heading"}
    for prose, start, end in quoted:
        if fold(prose.text[start:end]) not in headings:
            yield from _judge_quotation(game, prose, start, end, quotes_its_cards)
    for prose in texts:
        quotes = quotations(prose)
        for run in capitalised_runs(prose):
            is_quoted = any(start <= run[0].start < end for start, end in quotes)
            if not is_quoted and fold(prose.text[run[0].start : run[-1].end]) not in headings:
                yield from _judge_capitals(game, prose, run)


def _is_accounted_for(game: Game, phrase: str) -> bool:
    parts = [part for part in stems(phrase) if part not in FUNCTION_WORDS and not part.isdigit()]
    return game.names.is_part(phrase) or all(part in GAME_STEMS or part in game.own_words for part in parts)


def _judge_quotation(game: Game, prose: Prose, start: int, end: int, habit: bool) -> Iterator[Finding]:
    phrase = prose.text[start:end]
    words = WORD.findall(phrase)
    if len(words) > _LONGEST_NAME or prose.is_generated(start, end) or _is_accounted_for(game, phrase):
        return
    before = prose.before(start, 5)
    if any(word.lower in _SPOKEN for word in before[-3:]) or _AS_SOMETHING_ELSE.match(prose.after(end)):
        return
    is_introduced = _is_introduced(game, before)
    is_name = phrase[0].isupper() and not (phrase.isupper() and len(phrase) < 4)
    match = game.names.near.of(phrase)
    if match and (is_name or is_introduced or len(words) > 1 or not is_word(phrase.lower())):
        yield _near_miss(game, prose, start, end, match)
    elif game.is_english and not re.search(r"[:!?]", prose.text[start : end + 1]):
        if _is_made_up_here(before) and not is_introduced:
            return
        as_a_card = _follows_card_verb(before) or _AS_A_CARD.match(prose.after(end))
        is_title = len(words) > 1 and words[-1].istitle()
        leads = _BEFORE_A_TITLE if is_title else _BEFORE_A_NAME
        as_an_actor = bool(before) and before[-1].lower in leads
        if is_introduced or (is_name and (as_a_card or (prose.card is not None and (habit or as_an_actor)))):
            yield _no_such_card(prose, start, end)


def _is_introduced(game: Game, before: list[Word]) -> bool:
    """As in 'the card "X"', 'the Extra "X"' and 'a card named "X"'."""
    words = [word.lower for word in before]
    if words[-1:] in (["named"], ["called"]):
        return words[-2:-1] in (["card"], ["cards"]) and not _is_made_up_here(before[:-1])
    is_kind = bool(words) and (words[-1] == "card" or fold(words[-1]) in game.by_type)
    return is_kind and words[-2:-1] == ["the"]


def _is_made_up_here(before: list[Word]) -> bool:
    made = ("create", "creates", "make", "makes", "token", "named", "called", "as", "considered")
    return any(word.lower in made[:5] for word in before) or any(word.lower in made for word in before[-1:])


def _follows_card_verb(before: list[Word]) -> bool:
    words = [word.lower for word in before if word.lower not in ARTICLES | {"all", "any", "every", "your"}]
    if not words:
        return False
    is_sought = words[-1] == "for" and any(word.startswith("search") for word in words)
    return is_sought or words[-1] in _CARD_VERBS or words[-2:] in (["immune", "to"], ["destroyed", "by"])


def _judge_capitals(game: Game, prose: Prose, run: list[Word]) -> Iterator[Finding]:
    # A sentence's first word has its capital anyway, and may or may not belong to the name.
    opens = prose.starts_clause(run[0].start)
    if opens and len(run) == 1 and is_word(run[0].lower):
        return
    readings = [run, run[1:]] if opens else [run]
    readings += [words[1:] for words in readings if len(words) > 1 and fold(words[0].text) in game.by_type]
    readings = [words for words in readings if words and len(words) <= _LONGEST_NAME]
    phrases = [prose.text[words[0].start : words[-1].end] for words in readings]
    if not readings or prose.is_generated(run[0].start, run[-1].end) or game.names.is_part(phrases[0]):
        return
    for words, phrase in zip(readings, phrases, strict=True):
        start, end = words[0].start, words[-1].end
        if _is_accounted_for(game, phrase) or game.is_in_a_name(prose, start, end):
            return
        if (match := game.names.near.of(phrase)) and _is_slip(game, prose, words, match):
            yield _near_miss(game, prose, start, end, match)
            return
    words = readings[-1]
    if game.is_english and _is_written_as_a_card(game, prose, words):
        yield _no_such_card(prose, words[0].start, words[-1].end)


def _is_slip(game: Game, prose: Prose, words: list[Word], name: str) -> bool:
    """Whether words near `name` were meant as it, and are not words in their own right."""
    named = set(stems(name))
    differing = [word for word in words if word.stem not in named]
    if not differing or any(word.stem in game.own_words for word in differing):
        return False
    if len(differing) < len(words):
        return not any(word.lower in FUNCTION_WORDS or word.stem in GAME_STEMS for word in differing)
    if "".join(word.lower for word in words) == name.lower().replace(" ", ""):
        return False
    if not game.is_english and prose.starts_clause(words[0].start):
        return False
    return not all(is_usual(word.lower.removesuffix("'s")) for word in words) and not (
        is_word(words[0].lower) and prose.starts_clause(words[0].start)
    )


def _is_written_as_a_card(game: Game, prose: Prose, words: list[Word]) -> bool:
    start, end = words[0].start, words[-1].end
    last = words[-1]
    if prose.starts_clause(start) or last.text.isupper() or last.stem in GAME_STEMS:
        return False
    if last.stem in game.own_words or _AS_SOMETHING_ELSE.match(prose.after(end)):
        return False
    fresh = [w for w in words if w.stem not in game.name_words and w.lower not in FUNCTION_WORDS]
    if not fresh or all(game.uses[word.stem] > 2 for word in fresh):
        return False
    before = prose.before(start, 6)
    if _is_introduced(game, before) and not _is_made_up_here(before[:-1]):
        return True
    if not before or _is_made_up_here(before):
        return False
    # 'Destroy a Vehicle' speaks of a kind of card, which is for unknown-type.
    is_a_kind = before[-1].lower in ("a", "an", "all", "any", "every", "your")
    is_sought = any(word.lower.startswith("search") for word in before)
    if len(words) == 1 and (is_a_kind or not (is_sought or before[-1].lower == "the")):
        return False
    return _follows_card_verb(before) or (len(words) > 1 and bool(_AS_A_CARD.match(prose.after(end))))


def _near_miss(game: Game, prose: Prose, start: int, end: int, name: str) -> Finding:
    meant = Related("the nearest name", game.names.called(name)[0].where())
    message = f"no card is called '{prose.text[start:end]}'"
    return prose.finding(PAGE.code, start, end, message, f"Did you mean '{name}'?", meant)


def _no_such_card(prose: Prose, start: int, end: int) -> Finding:
    hint = "Add the card, or use the name that it has now."
    return prose.finding(PAGE.code, start, end, f"no card is called '{prose.text[start:end]}'", hint)
