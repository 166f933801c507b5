import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.english import FUNCTION_WORDS, GAME_STEMS, fold, stem, stem_set
from printkit.analysis.checks.reading.game import Game, type_parts
from printkit.analysis.checks.reading.lexicon import is_usual, is_word
from printkit.analysis.checks.reading.names import NearMisses
from printkit.analysis.checks.reading.phrases import labels
from printkit.analysis.checks.reading.prose import Prose
from printkit.base.findings import Finding, Related
from printkit.base.names import counted, listed
from printkit.deck.model import Card

PAGE = Page(
    "unknown-type",
    "a type that is undeclared or nearly a commoner one, and a rule about a type that no card has",
    """
    Types need not be declared. Once `[types]` declares at least half of those in use (`given_only` ones
    aside), the rest are reported. A type such as `Thing - Weapon` is compared part by part. A rule is about
    a type where it says "Trap cards", "of type Trap" or "destroy all Traps".
    """,
    """
    [[card]]
    name = "Cutlass"
    type = "Weapon"
    count = 3

    [[card]]
    name = "Musket"
    type = "Waepon"
    """,
)
_NAME = r"([A-Z][a-z]{2,}(?:-[A-Z][a-z]+)*)"
_ABOUT_A_TYPE = re.compile(
    rf"\b{_NAME}(?:-type)? [Cc]ards?\b|\b(?:of|the|with) (?:sub)?type [\"“]?{_NAME}"
    r"|\b(?i:destroy|play|discard|control|sacrifice)s? (?:an?|all|any|each|every|target|one of your) "
    rf"{_NAME}(?![\w'’-]| [A-Z]| (?:token|counter|marker))"
    rf"|\b(?i:an?|all|any|each|every|target) {_NAME} (?:you control|in play)\b"
    rf"|\b(?i:search)(?: \w+){{1,4}} for an? {_NAME}(?![\w'’-]| [A-Z]| of )"
)
_LIST_OF_TYPES = re.compile(r"\b(?:(?:types|kinds) of cards?|card types)(?::| are:?) ([^.;:()]+)")
_COMPOUND = re.compile(r"\b[A-Z][a-z]+(?:-[A-Z][a-z]+)+\b")
_NOT_TYPES = stem_set(
    "face blank playing index red black number court random new reference spare leftover excess surplus "
    "duplicate identical wild high higher highest low lower lowest multiple several many most few single"
)


def check(game: Game) -> Iterator[Finding]:
    used: dict[str, list[Card]] = defaultdict(list)
    for card in game.printed:
        if card.type:
            used[card.type].append(card)
    if used or game.deck.types:
        yield from _on_cards(game, used)
        yield from _in_rules(game, used)


def _on_cards(game: Game, used: dict[str, list[Card]]) -> Iterator[Finding]:
    types = game.deck.types
    weight: Counter[str] = Counter()
    for name, cards in used.items():
        for part in type_parts(name):
            weight[part] += sum(card.count for card in cards)
    sound = {part for name, kind in types.items() if kind.declared for part in type_parts(name)}
    near = NearMisses(part for part in [*weight, *sound] if part in sound or weight[part] > 1)
    usual: dict[tuple[str, ...], str] = {}
    for part in sorted({*weight, *sound}, key=lambda part: (part not in sound, -weight[part], part)):
        usual.setdefault(fold(part), part)
    drawn = [name for name, cards in used.items() if not types[name].given_only and not cards[0].is_piece]
    declared = [name for name in drawn if types[name].declared]
    for name, cards in used.items():
        card, slip = cards[0], None
        for part in type_parts(name):
            meant = usual[fold(part)]
            if meant == part:
                meant = _likelier(part, weight, sound, near) or part
            if meant != part and (part not in sound or weight[meant] > weight[part]):
                slip = name.replace(part, meant)
        if slip:
            others = used.get(slip, [])
            related = tuple(Related(f"a card of type '{slip}'", other.where("type")) for other in others[:1])
            message = f"the type '{name}' is nearly '{slip}'"
            hint = f"Did you mean '{slip}'?"
            yield Finding(PAGE.code, "warning", message, card.where("type"), card.label, hint, related)
        elif name in drawn and name not in declared and len(declared) * 2 >= len(drawn):
            message = f"the type '{name}', on {counted(len(cards), 'card')}, is not declared"
            hint = f"Add it to [types], or use {listed(declared, last='or')}."
            yield Finding(PAGE.code, "warning", message, card.where("type"), card.label, hint)


def _likelier(part: str, weight: Counter[str], sound: set[str], near: NearMisses) -> str | None:
    """The type that `part` is a slip for. Two real words, such as Spell and Shell, are two types."""
    if is_usual(part.lower()):
        return None
    meant = near.of(part, other_than=True)
    if meant is None:
        return None
    is_better = is_word(meant.lower()) and not is_word(part.lower())
    return (
        meant if is_better or weight[meant] > weight[part] or (meant in sound and part not in sound) else None
    )


def _in_rules(game: Game, used: dict[str, list[Card]]) -> Iterator[Finding]:
    parts = {part for name in used for part in type_parts(name)}
    near = NearMisses(sorted(parts))
    empty = {fold(name): kind for name, kind in game.deck.types.items() if fold(name) not in game.by_type}
    keywords = {stem(p.text[a:b]) for p in game.rules_text for a, b in labels(p)}
    reported: set[tuple[str, ...]] = set()
    for prose in game.rules_text:
        for start, end in _type_names(game, prose, empty.keys() - reported):
            name = prose.text[start:end]
            key = fold(name)
            if key in game.by_type or key in reported or game.is_in_a_name(prose, start, end):
                continue
            if prose.is_generated(start, end):
                continue
            meant = near.of(name) or ("-" in name and near.of(name.rpartition("-")[2])) or None
            is_slip = meant is not None and not is_usual(name.lower())
            if key in empty or is_slip or _is_unheard_of(game, prose, start, name, keywords):
                reported.add(key)
                hint = (
                    f"Did you mean '{meant}'?" if meant else f"The deck's types are {listed(list(used), 8)}."
                )
                declared = [Related("declared here", empty[key].origin.position())] if key in empty else []
                yield prose.finding(PAGE.code, start, end, f"no card has the type '{name}'", hint, *declared)


def _type_names(game: Game, prose: Prose, empty: set[tuple[str, ...]]) -> Iterator[tuple[int, int]]:
    for key in sorted(empty):
        for index, word in enumerate(prose.words):
            run = prose.words[index : index + len(key)]
            if key[:1] == (word.stem,) and tuple(other.stem for other in run) == key:
                yield word.start, run[-1].end
    if game.is_english:
        yield from (match.span(match.lastindex or 1) for match in _ABOUT_A_TYPE.finditer(prose.text))
        for match in _LIST_OF_TYPES.finditer(prose.text):
            names = list(re.compile(_NAME).finditer(prose.text, *match.span(1)))
            if any(fold(name[0]) in game.by_type for name in names):
                yield from (name.span() for name in names)
    for match in _COMPOUND.finditer(prose.text):
        if fold(match[0].partition("-")[0]) in game.by_type:
            yield match.span()


def _is_unheard_of(game: Game, prose: Prose, start: int, name: str, keywords: set[str]) -> bool:
    """A word that the deck uses widely is an idea of the game's, even if no card has it as a type."""
    last = name.rpartition("-")[2]
    word = stem(last)
    if prose.key == "heading" or last.lower() in FUNCTION_WORDS or game.names.near.of(name):
        return False
    if any(word in known for known in (GAME_STEMS, _NOT_TYPES, game.own_words, game.name_words, keywords)):
        return False
    if last.endswith("ed"):
        return False
    if any(w.is_capitalised and not prose.starts_clause(w.start) for w in prose.before(start, 1)):
        return False  # 'the Magic Lantern card' is for unknown-card
    if "-" not in name and prose.starts_clause(start):
        # 'Trap cards are played face down', but not 'Shuffle cards' or 'Revealed cards are'.
        is_subject = re.match(
            r" cards (?:are|stay|can|cannot|may|must|go|resolve|remain|have|cost)\b",
            prose.after(start + len(name)),
        )
        if not is_subject or re.search(r"(?:en|ing|wn)$", name):
            return False
    return game.uses[word] <= 2 and bool(game.by_type)
