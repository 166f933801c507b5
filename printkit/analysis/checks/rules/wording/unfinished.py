"""Text that its writer meant to come back to."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from printkit.analysis.checks.warn import GUESS, warning
from printkit.analysis.vocabulary.language.english import stem, word_set
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding
from printkit.base.names import counted

CODE = "unfinished-text"
_PLACEHOLDER = re.compile(
    r"\b(?:TODO|TO-DO|TBD|TBC|TBA|FIXME|WIP|XXX+|PLACEHOLDER)\b"
    r"|(?i:\b(?:todo|fixme)(?=:)|\btb[dc]\b|\blorem ipsum\b"
    r"|\b(?:text|name|effect|ability|description|flavou?r|joke|quote|something) goes here\b"
    r"|\bplaceholder text\b"
    r"|^\W*placeholder\W*$"
    r"|[\[<(](?:insert|add|fill in|write|check|decide|placeholder|need|fix|finish|reword|rewrite|confirm"
    r"|balance)\b[^\[\]<>()\n]{0,60}(?:here|later"
    r"|\?|(?=[\]>]))[\]>)]"
    r"|[\[<](?:placeholder|number|amount|value|effect|text|\?+|\.\.\.)[\]>]"
    r"|[\[<(][\w ]{3,30} (?:here|to come|needed|missing)[\]>]|\bto be (?:decided|determined|written"
    r"|confirmed)\b(?! by| at| in| when))"
    r"|(?<![\w?!.])\?{2,}(?![?!])|(?<=[a-z] )\+?\?(?= \w)|\bXX\b(?= [a-z])|(?:(?<=[a-z] )|(?<=[$€£+]))XX\b"
    r"|(?i:\((?:check|ask|confirm) (?:with|wording|balance)\b[^()\n]{0,30}\))"
    r"|[(\[](?:\w+ ){1,2}to (?:come|follow|be (?:settled|agreed|added|finali[sz]ed))[)\]]"
    r"|#(?:REF!|N/A|VALUE!|NAME\?|DIV/0!)"
)
_MAY_HOLD_ONE = re.compile(
    r"[?#\[<]|\((?:insert|add|fill|write|check|decide|need|fix|finish|rew|confirm|balance|ask)"
    r"|tb[dca]|to-?do|fixme|wip|xx|lorem| here| to come| to follow|needed|missing|placeholder|to be "
)
_STATUSES = word_set("approved final done finished draft")
"""In a column with one of these, 'WIP' is how far the work has come, and is no slip."""
_MOST_BROKEN_OFF = 2
_MOST_TOLD_APART = 5
_CANNOT_END = word_set("a an the and or your their of if then than but unless")
_NEEDS_MORE = word_set(
    "to from with for into when may must "
    "gain gains pay pays lose loses spend take takes deal deals get gets put give"
)
_STRANDED = re.compile(r"\b(?:what|which|whom?|whatever|whichever)\b[^,;:]+ (?:of|to|from|with|for|into)$")
"""'See what it is made of' is a whole sentence."""
_ASIDE = re.compile(
    r"[(\[][^()\[\]\n\"“]{0,60}\w\?[^()\[\]\n]{0,60}[)\]]|^\W*(?:\w+ )?to (?:come|do|follow)\W*$"
)
"""In a card's rules, a question in brackets is the designer's own."""


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    statuses = {cell.column for cell in game.cells if cell.plain.lower() in _STATUSES}
    marks: dict[tuple[str, str], list[Excerpt]] = defaultdict(list)
    for text in game.rules_text + game.flavor + game.names + game.cells:
        for match in _PLACEHOLDER.finditer(text.rich) if _MAY_HOLD_ONE.search(text.rich.lower()) else ():
            place = Excerpt(text, *match.span())
            is_named = text.role != "name" and vocabulary.is_in_a_name(place)
            is_mystery = (
                match[0].startswith("?") and text.role in ("name", "flavor") and match[0] != text.rich.strip()
            )
            is_word = match[0] in ("TODO", "WIP") and (
                game.uses[stem(match[0])] > 5
                or (not game.is_english and text.plain.isupper())
                or any("DONE" in other.plain for other in game.rules)  # the columns of a task board
            )
            is_pattern = (text.card is None and match[0][0] == "<") or (
                text.role == "value"
                and any(str(v) in ("X", "XX") for v in game.columns_by_card.get(text.column, {}).values())
                and match[0][0] == "X"
            )
            if not (
                is_named
                or (text.role == "value" and text.column in statuses)
                or is_mystery
                or is_word
                or is_pattern
                or any(span.icon and a == place.start for a, _, span in text.spans)
            ):
                marks[match[0], text.column].append(place)
    for text in game.card_text:
        if ("?" in text.rich or "to " in text.rich) and (aside := _ASIDE.search(text.rich)):
            place = Excerpt(text, *aside.span())
            if not any(
                place.overlaps(other) for places in marks.values() for other in places[-_MOST_TOLD_APART:]
            ):
                marks[aside[0], text.column].append(place)
    for places in marks.values():
        # A broken formula marks a whole column, and is one fault.
        for same in [places] if len(places) > _MOST_TOLD_APART else ([place] for place in places):
            yield _marked(game, same)
    yield from _blanks(game)
    # Where many texts break off, they are lines that go on in the next cell or row.
    broken = list(_broken_off(game))
    on_cards = sum(finding.card is not None for finding in broken)
    for finding in broken:
        yield (
            replace(finding, rule=GUESS)
            if max(on_cards, len(broken) - on_cards) > _MOST_BROKEN_OFF
            else finding
        )


def _marked(game: Game, places: list[Excerpt]) -> Finding:
    mark, text = places[0], places[0].text
    whose = "the rulebook"
    if text.card:
        cards = (
            counted(len({place.card for place in places}), "card") if places[1:] else f"'{text.card.label}'"
        )
        whose = f"the {game.deck.label_of(text.column).lower()} of {cards}"
    return warning(
        CODE,
        mark,
        f"'{mark}' marks {whose} as unfinished",
        "Finish it, or take it out.",
        also=places,
        # Question marks may also stand for a secret, and long rules show patterns such as '[Effect]'.
        is_guess=(str(mark)[0] == "?" and text.role == "name")
        or (not game.is_understood and (str(mark)[0] == "?" or (str(mark)[0] in "[<" and not text.card))),
    )


def _broken_off(game: Game) -> Iterator[Finding]:
    own = [text for text in game.card_text if text.role == "text" and text.words]
    own = [text for text in own if not _goes_on(game, text)]
    has_stops = sum(text.plain.rstrip().endswith(tuple('.!)]"”')) for text in own) >= 0.8 * len(own)
    paragraphs = [text for text in game.rules if text.role == "paragraph" and len(text.words) > 2]
    # In notes, or in text that was copied from pages, many paragraphs end without a stop.
    unstopped = sum(text.plain.rstrip()[-1].isalnum() for text in paragraphs)
    is_prose = unstopped <= max(2, len(paragraphs) / 5)
    for text in own + paragraphs * is_prose if game.is_english else ():
        last, rest = text.words[-1], text.rich[text.words[-1].end :].strip()
        dangles = last.text in _CANNOT_END or (
            has_stops and text.card and (last.text in _NEEDS_MORE or rest == ",")
        )
        if (
            dangles
            and (
                rest in ("", ",")
                or (text.card and has_stops and rest in ("...", "…") and last.text in _CANNOT_END)
            )
            and len(text.words) > 2
            and text.words[-2].lower not in ("kind", "sort")
            and not _STRANDED.search(text.sentences[-1].plain)
            and (text.card or last.text not in ("and", "or", "then", "if"))
        ):
            end = text.excerpt(text.words[-4:])
            whose = f" of '{text.card.label}'" if text.card else ""
            yield warning(
                CODE,
                end,
                f"the text{whose} breaks off after '{end}'",
                "Finish the sentence.",
                is_guess=not (text.card or game.is_tidy),
            )
        elif text.card and text.plain.count("(") > text.plain.count(")"):
            bracket = _open_bracket(text)
            yield warning(
                CODE, bracket, f"the bracket in '{bracket}' is never closed", "Finish the text, and close it."
            )


def _open_bracket(text: GameText) -> Excerpt:
    """The last one that nothing closes, with the rest of its sentence."""
    opened: list[int] = []
    for mark in re.finditer(r"[()]", text.plain):
        if mark[0] == "(":
            opened.append(mark.start())
        elif opened:
            opened.pop()
    return Excerpt(text, opened[-1], text.sentence_at(opened[-1]).end)


def _goes_on(game: Game, text: GameText) -> bool:
    """Whether another cell of the card begins in the middle of a sentence."""
    others = game.texts_of[text.card] if text.card else ()
    return any(other.role == "field" and other.plain[:1].islower() for other in others)


def _blanks(game: Game) -> Iterator[Finding]:
    """'Gain __ gold' and a cost of '?', unless the game is one of blanks or of hidden values."""
    gaps = [
        Excerpt(text, *match.span())
        for text in game.card_text
        for match in re.finditer(r"(?<=[a-z] )_+(?= [a-z])", text.plain)
    ]
    gaps += [text.whole for text in game.cells if text.plain.strip() == "?"]
    if len(gaps) == 1 and not any(str(gaps[0]) in text.plain.split() for text in game.explanations):
        yield warning(
            CODE,
            gaps[0],
            f"'{gaps[0]}' stands where the {game.deck.label_of(gaps[0].text.column)} is still to be filled "
            f"in",
            "Finish it.",
            is_guess=not game.is_understood,
        )
