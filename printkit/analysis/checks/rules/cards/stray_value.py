"""A type or a value of a column that is nearly a commoner one: 'Emipre' beside five 'Empire'."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.english import WORD, fold, root
from printkit.analysis.vocabulary.language.near_misses import NearMisses, edits_between
from printkit.analysis.vocabulary.learning.from_columns import type_parts, values_in
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.terms import Key
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import counted

CODE = "spelling"
_MOST_VALUES = 20
_USES_OF_A_COMMON_VALUE = 5


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    columns: dict[str, dict[str, list[Excerpt]]] = defaultdict(lambda: defaultdict(list))
    for cell in game.cells:
        for value in values_in(cell) if cell.role == "value" else _parts_of_type(cell):
            if re.search(r"\d ?$", value.before):
                continue  # '1 place' and '2 places' are both right
            if value.after[:1].isdigit():
                continue  # a part of a code
            columns[cell.column if cell.role == "value" else ""][str(value)].append(value)
    declared = {part for name, kind in game.deck.types.items() if kind.declared for part in type_parts(name)}
    for column, spellings in columns.items():
        sound = set() if column else declared
        if column and not _holds_words(spellings):
            continue
        weight = Counter(
            {
                name: sum(use.card.count if use.card and not column else 1 for use in uses)
                for name, uses in spellings.items()
            }
        )
        usual: dict[Key, str] = {}
        for name in sorted({*weight, *sound}, key=lambda name: (name not in sound, -weight[name], name)):
            usual.setdefault(fold(name), name)
        near = NearMisses(
            name for name in usual.values() if name in sound or weight[name] > 1 or _is_in_rules(game, name)
        )
        for name, uses in spellings.items():
            meant = usual[fold(name)]
            if meant == name:
                meant = _likelier(game, name, weight, sound, near) or name
            elif (column and weight[meant] < 3 * weight[name]) or _has_a_cells_capital(
                name, meant, spellings
            ):
                continue
            if meant != name and (name not in sound or weight[meant] > weight[name]):
                what = game.deck.label_of(column) if column else "type"
                whole = str(uses[0].text.whole)
                right = meant if column else whole.replace(name, meant)
                related = [
                    Related(f"a card with '{meant}'", use.position()) for use in spellings.get(meant, [])[:1]
                ]
                others = (
                    f", which {counted(len(spellings[meant]), 'card')} have"
                    if len(spellings.get(meant, ())) > 1
                    else ""
                )
                message = f"the {what} '{name if column else whole}' is nearly '{right}'{others}"
                yield warning(
                    CODE if column else "unknown-type",
                    uses[0],
                    message,
                    f"Did you mean '{right}'?",
                    *related,
                    also=uses,
                    # A plural, or another word joined on, may well be meant.
                    is_guess=bool(column) and name[0].islower() and _differ_in_ending(name, meant),
                    stands_alone=fold(name) != fold(meant) or name.casefold() == meant.casefold(),
                )


def _holds_words(spellings: dict[str, list[Excerpt]]) -> bool:
    """In a column of codes, each is bound to be near another."""
    words = [
        name
        for name in spellings
        if re.fullmatch(r"[\w '’&:-]+", name) and re.search(r"(?i)[aeiouy]|[^ -~]", name)
    ]
    return len(words) >= 0.8 * len(spellings)


def _has_a_cells_capital(name: str, meant: str, spellings: dict[str, list[Excerpt]]) -> bool:
    """In 'Attack & defence' and 'Defence & attack', a capital only marks the start of the cell."""
    uses = [*spellings[name], *spellings.get(meant, ())]
    return name[1:] == meant[1:] and all(str(use)[0].isupper() == (use.start == 0) for use in uses)


def _parts_of_type(cell: GameText) -> list[Excerpt]:
    return [Excerpt(cell, at := cell.rich.index(part), at + len(part)) for part in type_parts(cell.rich)]


def _differ_in_ending(name: str, meant: str) -> bool:
    return (
        name == meant + "s" or meant == name + "s" or (name.startswith(meant) and len(name) > len(meant) + 1)
    )


def _is_in_rules(game: Game, name: str) -> bool:
    return all(root(word) in game.explained for word in WORD.findall(name))


def _of_a_like_sound(name: str, weight: Counter[str]) -> str | None:
    """'Corvain' beside three 'Corvane': only the vowels differ."""
    if weight[name] > 1 or len(name) < 6 or lexicon.is_word(name.lower()):
        return None
    consonants = re.sub("[aeiouy]", "", name)
    usual = (other for other, uses in weight.most_common(_MOST_VALUES) if uses > 2)
    return next((other for other in usual if re.sub("[aeiouy]", "", other) == consonants), None)


def _likelier(game: Game, name: str, weight: Counter[str], sound: set[str], near: NearMisses) -> str | None:
    """The value that `name` is a misspelling of. Two real words, such as Spell and Shell, are two values."""
    meant = near.of(name, other_than=True) or _of_a_like_sound(name, weight)
    differing = [
        word for word in WORD.findall(name.lower()) if meant and word not in WORD.findall(meant.lower())
    ]
    is_a_code = re.search(r"[a-z][A-Z]", name)
    if meant is None or is_a_code or _is_in_rules(game, name) or all(len(word) < 3 for word in differing):
        return None
    is_far = edits_between(name, meant) > 1
    if all(map(lexicon.is_word if is_far else lexicon.is_usual, differing)):
        return (
            meant
            if weight[name] == 1 and weight[meant] >= 5 and len(name) > 5 and _is_in_rules(game, meant)
            else None
        )
    if is_far and not game.is_understood and weight[meant] < _USES_OF_A_COMMON_VALUE:
        return None
    is_better = _is_in_rules(game, meant) or (
        lexicon.is_word(meant.lower()) and not lexicon.is_word(name.lower())
    )
    return (
        meant
        if is_better or weight[meant] >= 2 * weight[name] or (meant in sound and name not in sound)
        else None
    )
