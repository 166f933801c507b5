"""A keyword's reminder that says something else than the rules, or than it does on other cards."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import NUMBER_WORDS, PHRASE_ENDS, WORD, root, root_set
from printkit.analysis.vocabulary.reading.phrases import Label, symbols
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "reminder-mismatch"
_WITHOUT_FORCE = root_set("a an the this that it its card then also")
_AMOUNT = "<amount>"
_Gist = tuple[str, ...]


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    types = {root(word) for term in vocabulary.of_kind("type") for word in WORD.findall(term.name)}
    reminded: list[tuple[Excerpt | None, list[tuple[Label, Excerpt, _Gist]]]] = []
    for key, labels in vocabulary.keyword_labels.items():
        meaning = vocabulary.definitions[key][1].meaning if key in vocabulary.definitions else None
        found = [
            (label, text, _gist(text, label, types))
            for label in labels
            if (text := _reminder(label, meaning))
        ]
        found = [entry for entry in found if entry[2]]
        if found:
            reminded.append((meaning, found))
    rules = [_gist(meaning, found[0][0], types) if meaning else () for meaning, found in reminded]
    exact = [
        any(_holds(rule, gist) for _, _, gist in found)
        for rule, (_, found) in zip(rules, reminded, strict=True)
    ]
    # Where the other reminders are the rules word for word, this one is meant to be too.
    is_verbatim = sum(exact) >= max(2, sum(map(bool, rules)) - 1)
    for rule, is_exact, (meaning, found) in zip(rules, exact, reminded, strict=True):
        counts = Counter(gist for _, _, gist in found)
        usual = max(counts, key=lambda gist: (_holds(rule, gist), counts[gist], _likeness(rule, gist)))
        model = next(entry for entry in found if entry[2] == usual)
        for label, text, gist in found:
            # After a colon, a text that varies from card to card is an effect, and no reminder.
            if _holds(rule, gist) or (
                label.style == "colon" and (len(counts) > 2 or not vocabulary.game.explains_its_cards)
            ):
                continue
            is_reminder = (
                label.style == "brackets"
                or (is_exact and _likeness(rule, gist) >= 0.5)
                or _likeness(rule, gist) >= 0.65
            )
            if gist != usual and is_reminder and not (_holds(usual, gist) and len(gist) > 2):
                is_reworded = not _contradicts(usual, gist) and counts[usual] == 1 and not is_exact
                yield _finding(
                    label, text, meaning if is_exact and meaning else model[1], is_guess=is_reworded
                )
            elif (
                gist == usual
                and meaning
                and is_reminder
                and (
                    _contradicts(rule, gist)
                    or (is_verbatim and (label.style == "brackets" or _likeness(rule, gist) >= 0.5))
                )
            ):
                yield _finding(label, text, meaning)


def _reminder(label: Label, meaning: Excerpt | None) -> Excerpt | None:
    """What stands in its brackets, or else the first sentence after its colon."""
    found = label.explanation
    if found is None or label.style == "brackets":
        return found
    return Excerpt(found.text, found.start, min(found.end, found.sentence.end)) if meaning else None


def _gist(text: Excerpt, label: Label, types: set[str]) -> _Gist:
    """Its words by their roots, with the keyword's own amount as a blank, and 'this Ally' as 'this'."""
    gist, previous = [], ""
    own = {word.root for word in label.words}
    name = set(WORD.findall(text.card.name)) if text.card else set()
    signs = [sign for sign in symbols(text.text) if sign.overlaps(text)]
    for word in text.words:
        while signs and signs[0].start < word.start:
            gist.append(str(signs.pop(0)))
        number = str(NUMBER_WORDS.get(word.lower, word.lower))
        if label.amount and (word.text in ("X", "N") or (text.card and number == label.amount.lower())):
            gist.append(_AMOUNT)
        elif number.isdigit():
            gist.append(number)
        elif (
            word.root not in _WITHOUT_FORCE
            and word.root not in own
            and not (word.is_capitalised and word.text in name)
            and not (previous == "this" and word.root in types)
        ):
            gist.append("cannot" if word.lower == "can't" else word.root)
        previous = word.lower
    return (*gist, *map(str, signs))


def _same(one: str, other: str) -> bool:
    return one == other or (_AMOUNT in (one, other) and "1" in (one, other) and one != _AMOUNT)


def _holds(whole: _Gist, part: _Gist) -> bool:
    return any(all(map(_same, whole[at : at + len(part)], part)) for at in range(len(whole) - len(part) + 1))


def _nearest_stretch(whole: _Gist, part: _Gist) -> _Gist:
    """A definition may go on after what the reminder gives."""
    stretches = [whole[at : at + len(part)] for at in range(min(max(len(whole) - len(part), 0), 60) + 1)]
    return max(stretches, key=lambda stretch: SequenceMatcher(None, stretch, part).ratio())


def _likeness(whole: _Gist, part: _Gist) -> float:
    return SequenceMatcher(None, _nearest_stretch(whole, part), part).ratio()


def _contradicts(rule: _Gist, reminder: _Gist) -> bool:
    """Another number, or just one telling word in place of another. A paraphrase changes more than that."""
    ours, theirs = ({word for word in gist if word.isdigit()} for gist in (reminder, rule))
    if (
        ours - theirs
        and (theirs - ours or (_AMOUNT in rule and _AMOUNT not in reminder))
        and _likeness(rule, reminder) >= 0.4
    ):
        return True
    if ours - {"1"} and not theirs and _holds(rule, tuple(word for word in reminder if word not in ours)):
        return True  # 'two cards' for 'a card'
    stretch = _nearest_stretch(rule, reminder)
    changed = [pair for pair in zip(stretch, reminder, strict=False) if not _same(*pair)]
    telling = root_set("may must before after can cannot")
    is_telling = all(word in telling or word not in PHRASE_ENDS for pair in changed for word in pair)
    return len(reminder) >= 4 and len(stretch) == len(reminder) and len(changed) == 1 and is_telling


def _finding(label: Label, text: Excerpt, model: Excerpt, is_guess: bool = False) -> Finding:
    place = model.position()
    who = f"'{model.card.label}' says" if model.card else "the rules say"
    said = str(model) if len(str(model)) <= 160 else str(model)[:157] + "..."
    message = f"the reminder for '{label}' says '{text}', but {who} '{said}'{cited(place)}"
    return warning(
        CODE,
        text,
        message,
        "Word them alike.",
        Related("the other wording", place),
        is_guess=is_guess,
    )
