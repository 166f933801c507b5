"""The numbers that a game has one of: its starting hand, its hand limit, the score that wins."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.vocabulary.language.card_games import COMPONENT_NOUNS, QUALIFIERS, ZONE_NOUNS
from printkit.analysis.vocabulary.language.english import NUMBER, ORDINALS, PHRASE_ENDS, number_in, stems
from printkit.analysis.vocabulary.language.lexicon import singular_of
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.quantities import CURRENCIES, Quantity
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText


class NamedNumber(NamedTuple):
    name: str
    number: int
    phrase: Excerpt


_LARGEST_HAND = 20
_EXAMPLE = re.compile(r"(?i)\b(?:example|e\.g)\b")
_VARIANT = re.compile(
    rf"(?i)(?:{NUMBER}|\d)\+?[ -](?:or \w+ )?players?\b"
    rf"|\b(?:with|for) (?:\d|two|three|four|five)\b(?! \w+s\b)[^.]{{0,8}},"
    r"|\b(?:solo|solitaire|variants?|variations?|optional|shorter|longer|quick(?:er)? game|short game"
    r"|long game"
    r"|advanced|beginners?|experts?|easier|harder|easy|hard|teams?|mode|handicap|instead"
    r"|mulligan"
    r"|(?:second|third|last|other|later) players?|(?:first|starting) player(?! to| who| with)"
    r"|goes? (?:first|second)"
    r"|first game|campaign|draft|tournament|expansion|changelog|version|previously)\b"
)
_SETUP = re.compile(
    r"(?i)set[ -]?up|setting up|getting (?:ready|started)|prepar|before (?:you|the|play)|to begin"
)
_OPENS_SETUP = re.compile(
    r"Shuffle|Deal (?:\w+ cards|each|every)"
    r"|(?:Every(?:one|body)|(?:Each|Every) player) (?:takes|is dealt) \w+ cards"
)
_STARTS_WITH = re.compile(
    r"\b(?:start|begin)\w*(?: the game| play| out| off)? (?:with|at|on)\b|\b(?:starting|opening|initial)\b"
    r"|\byou (?:started|began) with\b"
)
_IS_GIVEN = re.compile(r"\b(?:each|every|everyone|everybody|your|players)\b")
_WINS = re.compile(
    r"\b(?:wins?|winner|winning|victory(?! point)|rac(?:e|ing)|trying to|goal|aim|object|objective"
    r"|first (?:\w+ )?(?:to|who|with))\b"
)
_ENDS = re.compile(
    r"\b(?:game|play) (?:\w+ )?(?:ends|is over|stops)|\bends? the game|\bend of the game"
    r"|\b(?:final|last) round"
)
_ENDING = re.compile(r"(?i)\bwin|\bend|\bvictory|\bgoal|\bobject")
_LOSES = re.compile(
    r"\b(?:you|players|all|team|crew|everyone) (?:\w+ )?loses?\b(?! \d)|\bis lost\b|eliminated"
    r"|\b(?:are|is) (?:\w+ and )?(?:knocked )?out(?: of the game|\W*$)"
)
_REACHES = re.compile(
    r"\b(?:reach\w*|to|has|have|holds?|with|at|gets?|scores?|scored|collect\w*|earn\w*|needs?|hits?|gather\w*"
    r"|owns?|controls?|of|is|complet\w+|amass\w*)(?: at least| a total of| exactly)? $"
)
_LIMIT = re.compile(
    r"(?:\b(?:limit|max(?:imum)?|cap|capped)\b(?: \w+){0,2}?(?: is| of| at|:)? \(?|\bat most |\bdown to "
    r"|\broom for "
    r"|\b(?:no|not|never|cannot|can't)\b(?: \w+){0,4} (?:more than|above|exceed|over|beyond)(?: the)? "
    r"|\b(?:hold|have|keep|carry|store)(?:ing)? (?:more than|up to|over) )$"
)
_LASTS = re.compile(
    r"\b(?:lasts?|played (?:over|in|for)|consists of|game (?:has|is|takes)|over|survive) (?:\w+ )?$"
)
_PERIODS = "round|day|night|season|year|week|age|era|act|wave"
_LAST_PERIOD = re.compile(
    rf"(?i)\b(?:after|end of) (?:the )?(?:(?P<ordinal>{'|'.join(ORDINALS)}|\d+(?:st|nd|rd|th))"
    rf"(?: and (?:final|last))? (?P<unit>(?!turn|player|card)[a-z]+)"
    rf"|(?P<noun>{_PERIODS}) (?P<number>{NUMBER}))\b"
)
_EACH_TURN = re.compile(r"\b(?:per|each|every|a|on your|on their|in your|during your) (turn|round)\b")
_PLAYERS = re.compile(
    rf"(?i)(\d\d?|{NUMBER}) ?(?:[-–]|to) ?(\d\d?|{NUMBER}) players|players\W+(\d\d?) ?(?:[-–]|to) ?(\d\d?)"
)
_CONDITION = re.compile(r"\b(?:if|when|whenever|unless|once|until)\b")
_SET_NUMBER = re.compile(
    r"\b((?:\w+ )?\w+ (?:size|limit|total|value|cost|price|fee|range|threshold|rate))"
    r"(?: is(?: still| always)?| of|:| =) $"
)


def is_special_case(excerpt: Excerpt) -> bool:
    """Whether a number here is for an example, a variant or some number of players only."""
    text = excerpt.text
    is_table = (
        text.role == "cell"
        and sum(word.text.isdigit() for cell in text.block[:60] for word in cell.words) > 8
    )
    return (
        text.is_example
        or is_table
        or is_for_a_variant(excerpt)
        or bool(_EXAMPLE.search(excerpt.sentence.plain))
    )


def is_for_a_variant(excerpt: Excerpt) -> bool:
    text = excerpt.text
    label = text.plain[: text.plain.find(":", 0, 40) + 1]
    return any(map(_VARIANT.search, (excerpt.sentence.plain, label, text.lead_in, *text.headings)))


def named_numbers(game: Game, quantities: dict[GameText, list[Quantity]]) -> Iterator[NamedNumber]:
    # Whatever its heading, the set-up is the first section that says to shuffle or to deal.
    setup = next(
        (
            t.headings
            for t in game.rules
            if t.headings and any(_OPENS_SETUP.match(s.plain) for s in t.sentences)
        ),
        None,
    )
    if any(_SETUP.search(text.plain) for text in game.rules if text.role == "heading"):
        setup = None
    for text in game.explanations:
        for quantity in quantities[text]:
            # Even an example quotes the rule in 'the hand limit of 6 cards'.
            is_quoted = re.search(r"\bthe \w+ limit of $", quantity.before) and not is_for_a_variant(quantity)
            if not quantity.is_bonus and quantity.number > 1 and (is_quoted or not is_special_case(quantity)):
                names = names_of(quantity, is_setup=text.headings == setup)
                yield from (NamedNumber(name, quantity.number, quantity.phrase) for name in names)
        yield from _last_period(text)
        if len(text.headings) <= 1 and text.role != "cell":
            for match in _PLAYERS.finditer(text.plain):
                phrase = Excerpt(text, *match.span())
                if not re.search(r"\b(?:with|in a|best|if)\b", phrase.before[-12:]) and len(text.block) < 6:
                    yield NamedNumber("most players", number_in(match[2] or match[4]), phrase)


def _unit(quantity: Quantity) -> str:
    """The stems of what is counted. A bare number counts what its clause speaks of."""
    bound = re.match(r" or more (?=\w)", quantity.after)
    noun = quantity.text.noun_phrase_at(quantity.end + bound.end()) if bound else quantity.noun
    words = [word.stem for word in noun if word.stem not in QUALIFIERS]
    if "card" in words:
        return " ".join(words[: words.index("card") + 1])
    if words or quantity.symbol:
        return words[0] if words else "money" if quantity.symbol in CURRENCIES else quantity.symbol
    if re.search(
        r"\b(?:hand|discard|draw)\b|\b(?:cards|shuffle)\b.* deal\b", quantity.sentence.plain.lower()
    ):
        return "card"
    named = re.search(
        r"\b(?:starting|initial|maximum) (\w+)|\b(\w+) (?:dial|track|total|counter|marker|limit|starts"
        r"|begins|can)\b",
        quantity.before,
    )
    name = named and (named[1] or named[2])
    return stems(name)[0] if name and name not in PHRASE_ENDS else ""


class _Reading(NamedTuple):
    """A number with the words round it, in lower case."""

    quantity: Quantity
    unit: str
    before: str
    clause: str
    """The last clause of `before`."""
    after: str
    sentence: str
    is_setup: bool


def names_of(quantity: Quantity, is_setup: bool = False) -> list[str]:
    """What a number is the number of; most have no name."""
    text, before, sentence = quantity.text, quantity.before, quantity.sentence.plain.lower()
    is_setup = (
        is_setup
        or any(map(_SETUP.search, (*text.headings[-1:], text.plain[:12])))
        or "start of the game" in sentence
    )
    clause = re.split(r"[,;]| and | then ", before)[-1]
    unit = " ".join(map(singular_of, _unit(quantity).split()))
    reading = _Reading(quantity, unit, before, clause, quantity.after, sentence, is_setup)
    if reading.unit in ("", "player"):
        return [name] if (name := _by_its_own_name(reading)) else []
    namers = (_starting, _limit, _length, _goal, _each_turn, _size, _supply)
    found = [namer(reading) for namer in namers]
    return list(filter(None, found if any(found) else [_by_its_own_name(reading)]))


def _by_its_own_name(found: _Reading) -> str | None:
    """'The entry fee is 3.'"""
    named = _SET_NUMBER.search(found.before)
    words = [word for word in named[1].split() if word not in PHRASE_ENDS] if named else []
    return (
        " ".join(words)
        if len(words) > 1 and not re.search(r"\b(?:its|a|an|with|has|if)\b", found.clause)
        else None
    )


def _starting(found: _Reading) -> str | None:
    quantity, unit, before, clause, after, sentence, is_setup = found
    starts = _STARTS_WITH.search(before + " ".join(after.split()[:4])) and not re.search(
        r"(?<!first )\b(?:turn|round|phase)\b", sentence
    )
    is_given = _IS_GIVEN.search(sentence) or quantity.verb == "draw" or clause.lstrip().startswith("set ")
    is_dealt = is_setup and is_given and not _CONDITION.search(sentence)
    is_for_one_role = re.search(r"\b(?:receives|gets|draws|takes)\b", clause) and not re.search(
        r"\b(?:each|every)|player", sentence
    )
    if not (starts or is_dealt) or is_for_one_role or quantity.is_relative:
        return None
    if _LIMIT.search(before) and not re.search(r"(?:started|began) with", after):
        return None
    is_draft = not starts and re.search(r"\b(?:keeps?|chooses?|picks?|discards?|returns?)\b", sentence)
    if unit != "card":
        is_one_of_several_deals = not starts and (
            unit.endswith(" card") or re.search(r"\b(?:keeps?|chooses?|picks?)\b", clause)
        )
        return None if is_one_of_several_deals else f"starting {unit}"
    is_elsewhere = ZONE_NOUNS.intersection(stems(clause + after)) or re.search(r"face.up", after)
    is_hand = "hand" in clause + after[:24] or quantity.verb == "draw" or not is_elsewhere

    return "starting hand" if is_hand and not is_draft and quantity.number <= _LARGEST_HAND else None


def _limit(found: _Reading) -> str | None:
    if not _LIMIT.search(found.before):
        return None
    if found.unit != "card":
        period = _EACH_TURN.search(found.sentence)
        return f"{found.unit} limit" + (f" each {period[1]}" if period else "")
    is_headed = found.quantity.text.plain.startswith("Hand")
    is_of_holding = is_headed or re.search(r"\bhand\b|\bhold|\bdiscard|\bcarry", found.sentence)
    is_hand = is_of_holding and "deck" not in found.clause + found.after
    return "hand limit" if is_hand else None


def _length(found: _Reading) -> str | None:
    """'The game lasts 8 rounds.'"""
    is_said = re.search(
        r"\b(?:game|match|race|contest|battle) (?:lasts(?: for)?|is played over) $", found.before
    ) or (re.match(r" \w+ long\b", found.after) and found.quantity.number > 3)
    if is_said and found.unit != "minute":
        return f"number of {found.unit}s"
    if not re.fullmatch(_PERIODS, found.unit) or _LIMIT.search(found.before):
        return None
    is_of_the_game = re.search(r"\bgame\b|\bplay", found.sentence) or _WINS.search(found.sentence)
    is_length = _LASTS.search(found.before) or found.clause.endswith(("after ", "all "))
    # An effect may last a round or two; only a game lasts more.
    fewest = 3 if found.before in ("over ", "after ") else 4
    is_long = found.quantity.number >= fewest and re.search(
        r"(?:^|\b(?:for|over|after|all|the|of|lasts|runs|survive) )$", found.clause
    )
    return f"number of {found.unit}s" if (is_of_the_game and is_length) or is_long else None


def _goal(found: _Reading) -> str | None:
    quantity, unit, before, clause, after, sentence, _ = found
    is_reached = _REACHES.search(before) or re.match(
        r"(?: \w+){1,2} (?:wins|to win|ends the game|and you (?:win|lose))\b", after
    )
    if (
        not is_reached
        or _LIMIT.search(before)
        or _STARTS_WITH.search(before)
        or re.fullmatch(f"card|{_PERIODS}", unit)
    ):
        return None
    if re.match(r"(?: \w+){1,2} (?:each|per|for)\b", after) or re.search(
        r"\b(?:each|per|every) (?!player)", clause
    ):
        return None
    if _LOSES.search(sentence):
        return f"{unit} that loses"
    is_ending = any(map(_ENDING.search, quantity.text.headings[-1:])) and re.search(
        r"\b(?:reach|when|once|as soon)", before
    )
    return (
        f"{unit} that ends the game"
        if _WINS.search(sentence) or _ENDS.search(sentence) or is_ending
        else None
    )


def _each_turn(found: _Reading) -> str | None:
    if found.unit != "action" or _CONDITION.search(found.before) or found.quantity.is_relative:
        return None
    is_allowance = _EACH_TURN.search(found.sentence) or re.search(
        r"\b(?:your|their|all|has|have|gets?|takes?) $", found.before
    )
    is_a_price = re.search(r"\b(?:costs?|spend|following|these|uses?)\b", found.clause)
    return "actions each turn" if is_allowance and not is_a_price else None


def _size(found: _Reading) -> str | None:
    """'Refill the Market to 5 cards.'"""
    _, unit, before, clause, after, _, _ = found
    if unit != "card":
        return None
    if re.search(r"\b(?:refill|replenish|back up to|draw up to)\b", clause):
        zone = re.search(r"\b(?:refill|replenish) (?:the|your|their) (\w+)", before)
        return f"size of the {zone[1] if zone else 'hand'}"
    zone = (
        re.search(r"\b(?:form|forms|as|make|makes|is|are|called) (?:the|a) (\w+)(?: row)?\W*$", after)
        or re.search(r"\bthe (\w+) (?:always |should |must )*(?:holds?|has|have|shows?|contains?) $", before)
        or re.search(r"\ba (\w+) of $", before)
        or re.match(r"-card (\w+)", after)
    )
    is_a_pile = (
        not zone
        or zone[1] in ZONE_NOUNS | QUALIFIERS
        or zone[1] in ("game", "set", "total", "maximum", "limit")
    )
    return None if not zone or is_a_pile or _CONDITION.search(before) else f"size of the {zone[1]}"


def _supply(found: _Reading) -> str | None:
    """'20 ember tokens' in the list of components, and 'put the 20 ember tokens' at set-up."""
    quantity, text = found.quantity, found.quantity.text
    if not quantity.noun or quantity.noun[-1].stem not in COMPONENT_NOUNS:
        return None
    is_listed = (
        quantity.start == 0
        and text.role == "item"
        and not found.is_setup
        and not _IS_GIVEN.search(text.lead_in)
    )
    is_all = (
        quantity.number > 3
        and found.before.endswith(("the ", "all "))
        and not _CONDITION.search(found.before)
    )
    return "number of " + " ".join(word.lower for word in quantity.noun) if is_listed or is_all else None


def _last_period(text: GameText) -> Iterator[NamedNumber]:
    """'The game ends after the eighth round.'"""
    for match in _LAST_PERIOD.finditer(text.plain):
        phrase = Excerpt(text, *match.span())
        sentence = phrase.sentence.plain.lower()
        is_ending = any(map(_ENDING.search, text.headings[-1:])) or re.search(
            r"\b(?:scor|count|add up|total)", sentence
        )
        if (_ENDS.search(sentence) or _WINS.search(sentence) or is_ending) and not is_special_case(phrase):
            ordinal = (match["ordinal"] or "").lower()
            number = ORDINALS.get(ordinal) or number_in(ordinal[:-2] or match["number"])
            yield NamedNumber(f"number of {(match['unit'] or match['noun']).lower()}s", number, phrase)
