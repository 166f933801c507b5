"""One number that the rules give in two ways, or that a card gives otherwise."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.card_games import INSTRUCTIONS
from printkit.analysis.vocabulary.language.english import PHRASE_ENDS, root, root_set, stems
from printkit.analysis.vocabulary.learning.named_numbers import NamedNumber, is_special_case, names_of
from printkit.analysis.vocabulary.reading.quantities import Quantity
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "number-mismatch"
_HINT = "Correct one of them, or put the number in [values] and use it in both."
_MOST_COMPARED = 40
_UNTELLING = root_set("player phase step")
_HOLDING = root_set("hold show last hand limit")
_RULE_VERBS = root_set("worth has have hold with need require reach take advance last")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    by_name: dict[str, list[NamedNumber]] = defaultdict(list)
    for found in vocabulary.numbers:
        if not any(
            m.names_a_card and len(m.terms) == 1 and not _is_an_afterthought(m, found.phrase)
            for m in vocabulary.mentions_in(found.phrase.sentence)
        ):
            by_name[found.name].append(found)
    told: set[Excerpt] = set()
    for name, uses in by_name.items():
        numbers = Counter(use.number for use in uses)
        sentences = [use.phrase.sentence for use in uses]
        if (
            len(numbers) == 2
            and len({(use.phrase.sentence, use.number) for use in uses}) == len(set(sentences))
            and told.isdisjoint(sentences)
        ):
            usual = next(use for use in uses if use.number == numbers.most_common(1)[0][0])
            odd = [use.phrase for use in uses if use.number != usual.number]
            told.update(sentences)
            # Long rules have many numbers: there, the odd one must be called by the name, or be outvoted.
            is_named = f" {' '.join(stems(name))} " in f" {' '.join(stems(odd[0].sentence.plain))} "
            is_outvoted = numbers[usual.number] > len(odd) and name.endswith(("ends the game", "loses"))
            is_guess = vocabulary.game.has_long_rules and not (is_named or is_outvoted)
            yield two_ways(f"the {name}", odd, usual.phrase, is_guess or name.split()[0] in PHRASE_ENDS)
    if vocabulary.game.is_english:
        yield from _restated(vocabulary, told)
        yield from _reordered(vocabulary, told)
        yield from _in_one_phrase(vocabulary, told)
        yield from _on_cards(vocabulary, by_name)


def _is_an_afterthought(card: Excerpt, number: Excerpt) -> bool:
    """'You never have more than 10 life, whatever Elixir says' is no rule for that card alone."""
    return bool(
        re.search(r", (?:however|whatever|even|no matter)\b", card.text.plain[number.end : card.start])
    )


def two_ways(what: str, odd: list[Excerpt], usual: Excerpt, is_guess: bool = False) -> Finding:
    place = usual.position()
    message = f"the rules give {what} as '{odd[0]}' here, but as '{usual}' elsewhere{cited(place)}"
    return warning(
        CODE, odd[0], message, _HINT, Related("the other number", place), also=odd, is_guess=is_guess
    )


def _gist(quantity: Quantity) -> frozenset[str]:
    """The telling words of its sentence, and of the label that its paragraph opens with."""
    text = quantity.text
    label = [w for start, end, _ in text.emphasised[:1] if start == 0 for w in text.words_in(start, end)]
    words = [*label, *quantity.sentence.words]
    return (
        frozenset(
            w.root
            for w in words
            if w.lower not in PHRASE_ENDS and not quantity.start <= w.start < quantity.end
        )
        - _UNTELLING
    )


def _restated(vocabulary: Vocabulary, told: set[Excerpt]) -> Iterator[Finding]:
    """A summary repeats a rule in nearly its own words, with another number."""
    alike: dict[tuple[str, str], list[Quantity]] = defaultdict(list)
    for text in vocabulary.game.rules:
        for quantity in vocabulary.quantities[text]:
            if (
                (quantity.verb in INSTRUCTIONS or quantity.verb in _RULE_VERBS)
                and quantity.unit
                and not is_special_case(quantity)
                and quantity.sentence not in told
            ):
                alike[quantity.verb, quantity.unit].append(quantity)
    at_the_start = {named.phrase for named in vocabulary.numbers if named.name.startswith("starting")}
    for uses in alike.values():
        gists = {quantity: _gist(quantity) for quantity in uses[:_MOST_COMPARED]}
        for first, second in combinations(gists, 2):
            short, long = sorted((first, second), key=lambda quantity: len(gists[quantity]))
            small, large = (
                gists[short],
                gists[long] | {root(word) for title in long.text.headings[-1:] for word in title.split()},
            )
            is_near = 0 < abs(first.number - second.number) <= max(2, first.number / 2, second.number / 2)
            if (first.phrase in at_the_start) != (second.phrase in at_the_start):
                continue
            if not is_near or first.text.headings == second.text.headings:
                continue
            if any(
                q.number == o.number
                for q, p in ((first, second), (second, first))
                for o in uses
                if o.text is p.text
            ):
                continue
            is_same = len(small) >= 3 and (
                small <= large or (len(small & large) >= 4 and len(small - large) <= 1)
            )
            conditions = {
                bool(re.search(r"\b(?:if|unless)\b", q.sentence.plain.lower())) for q in (first, second)
            }
            if is_same and len(conditions) == 1 and len(gists[long]) <= 3 * len(small):
                told.add(second.sentence)
                yield two_ways("one number", [second.phrase], first.phrase, vocabulary.game.has_long_rules)


def _reordered(vocabulary: Vocabulary, told: set[Excerpt]) -> Iterator[Finding]:
    """'A Survivor with 3 Frostbite dies', and under another heading 'A Survivor dies at 4 Frostbite'."""
    first_uses: dict[tuple[frozenset[str], str], Quantity] = {}
    for text in vocabulary.game.rules:
        for quantity in vocabulary.quantities[text]:
            gist = _gist(quantity)
            if quantity.unit and len(gist) >= 3 and quantity.sentence not in told:
                if is_special_case(quantity) or quantity.is_relative or text.role == "cell":
                    continue
                first = first_uses.setdefault((gist, quantity.unit), quantity)
                is_apart = first.text.headings != text.headings and first.verb != quantity.verb
                if first.number != quantity.number and is_apart:
                    told.add(quantity.sentence)
                    yield two_ways(
                        "one number", [quantity.phrase], first.phrase, vocabulary.game.has_long_rules
                    )


def _in_one_phrase(vocabulary: Vocabulary, told: set[Excerpt]) -> Iterator[Finding]:
    """'Your basket holds 3 loads', and elsewhere 'your basket holds 4 loads'."""
    phrases: dict[tuple[str, ...], list[Quantity]] = defaultdict(list)
    for text in vocabulary.game.rules if vocabulary.game.is_strict else ():
        for quantity in vocabulary.quantities[text]:
            lead = [word for word in quantity.words_before(2) if word.text.isalpha()]
            is_lasting = quantity.verb in _HOLDING and not (quantity.is_relative or is_special_case(quantity))
            if quantity.unit and is_lasting and len(lead) == 2 and lead[0].lower not in PHRASE_ENDS:
                phrases[*(word.root for word in lead), quantity.unit].append(quantity)
    for first, *others in phrases.values():
        odd = [other for other in others if other.number != first.number and other.text is not first.text]
        mentions = (m for quantity in (first, *odd) for m in vocabulary.mentions_in(quantity.sentence))
        if len(odd) == 1 and odd[0].sentence not in told and not any(m.names_a_card for m in mentions):
            yield two_ways("one number", [odd[0].phrase], first.phrase)


def _on_cards(vocabulary: Vocabulary, by_name: dict[str, list[NamedNumber]]) -> Iterator[Finding]:
    """'Your hand limit is 9 instead of 6', where the rules say 7."""
    for text in vocabulary.game.card_text:
        found = vocabulary.quantities[text]
        for index, quantity in enumerate(found):
            if not re.search(
                r"(?:instead of|rather than|not|\bthe usual|\bthe normal)(?: the)?(?: usual"
                r"| normal)?(?: \w+ (?:\w+ )?of)? $",
                quantity.before,
            ):
                continue
            names = [
                name
                for q in found[max(index - 1, 0) : index + 1]
                if q.sentence == quantity.sentence
                for name in names_of(q)
            ]
            for usual in [by_name[name] for name in names if name in by_name][:1]:
                if all(use.number != quantity.number for use in usual):
                    place = usual[0].phrase.position()
                    message = (
                        f"for the {usual[0].name}, the rules say {usual[0].number}{cited(place)}, and this "
                        f"card says {quantity.number}"
                    )
                    yield warning(CODE, quantity, message, _HINT, Related("the rule", place))
