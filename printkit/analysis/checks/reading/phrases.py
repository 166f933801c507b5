"""The stretches of a text that stand out: quotations, runs of capitals and keywords."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.reading.english import word_set
from printkit.analysis.checks.reading.prose import BLANK, Prose, Word

_QUOTED = re.compile(r"[\"“„«]([^\"“”„«»\n]{0,400})[\"”“»]|(?<![\w.])['‘](\w[^'‘’\n]{0,60})['’](?!\w)")
_JOINERS = word_set("of the")
_PARTS_HEADING = re.compile(r"(?i)component|contents|\bneed|equipment|materials|in the box|supplies|required")
_LABEL = re.compile(r"[\s\"“(•*-]*([^\W\d_]{2,}(?:[ -][^\W\d_]+){0,2})(?: \d+| X| ?\([^()]{0,20}\))?:(?!\S)")


def quotations(prose: Prose) -> list[tuple[int, int]]:
    """What stands between quotation marks, without the spaces and stops at its ends."""
    found = []
    for match in _QUOTED.finditer(prose.text):
        inner = match[match.lastindex or 1]
        start = match.start(match.lastindex or 1) + len(inner) - len(inner.lstrip())
        if (kept := inner.lstrip().rstrip(" .,;!?")) and BLANK not in kept:
            found.append((start, start + len(kept)))
    return found


def capitalised_runs(prose: Prose) -> Iterator[list[Word]]:
    """Neighbouring words with capitals, and any 'of' or 'the' between them."""
    run: list[Word] = []
    for word in [*prose.words, Word(" ", len(prose.text) + 2, 0, "", "")]:
        if not run and not word.text[0].isupper():
            continue
        follows = bool(run) and prose.text[run[-1].end : word.start] in (" ", "-") and word.end > 0
        follows = follows and not run[-1].lower.endswith("'s")
        if follows and (word.is_capitalised or word.text in _JOINERS):
            run.append(word)
            continue
        while run and run[-1].text in _JOINERS:
            run.pop()
        if run:
            # In 'Give the Golden Key', the name begins after 'the'.
            is_verb = len(run) > 2 and run[1].text == "the" and prose.starts_clause(run[0].start)
            yield run[2:] if is_verb else run
        run = [word] if word.is_capitalised else []


def labels(prose: Prose) -> Iterator[tuple[int, int]]:
    """The words that open a sentence and end in a colon, as in 'Shatter: ...' and 'Charge 2: ...'."""
    for start, end in prose.sentences:
        if match := _LABEL.match(prose.text, start, end):
            yield match.span(1)


def bold_words(prose: Prose) -> Iterator[tuple[int, int]]:
    """Each bold stretch of up to three words, without a number or a stop after it."""
    for start, end, span in prose.spans:
        if span.bold and not (span.reference or span.value or span.icon):
            words = [
                word for word in prose.words_in(start, end) if word.text[0].isalpha() and word.text != "X"
            ]
            if 1 <= len(words) <= 3:
                yield words[0].start, words[-1].end


def is_in_parts_list(prose: Prose) -> bool:
    """Whether the text stands under a heading such as 'Components' or 'Stuff you need'."""
    titles = (prose.card.name,) if prose.card else prose.headings
    return any(map(_PARTS_HEADING.search, titles))
