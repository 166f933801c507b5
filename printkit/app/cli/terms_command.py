"""`printkit terms`."""

import json
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from printkit.app.cli import options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, say, short_path, show_findings
from printkit.base.findings import Findings, Place, Problem
from printkit.base.names import counted, did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions

if TYPE_CHECKING:
    from printkit.analysis.vocabulary.terms import GameTerm, Mention

EXAMPLES = (
    "printkit terms 4-walls",
    "printkit terms 4-walls shatter      # every card and rule that uses it",
    "printkit terms cards.xlsx --kind keyword --format json",
)
_TITLES = {
    "keyword": "Keywords",
    "type": "Types",
    "resource": "Resources",
    "zone": "Zones",
    "phase": "Phases",
    "component": "Components",
    "symbol": "Symbols",
    "number": "Named numbers",
    "term": "Other terms that the rules define",
    "field": "Fields",
    "value": "Values of fields",
    "card": "Cards",
}
_WIDEST_NAME = 32
_LONGEST_QUOTATION = 100


@reads_a_deck("rules", "root")
def command(
    deck: options.DeckArgument = None,
    term: Annotated[
        str | None, typer.Argument(metavar="[TERM]", help="Show every card and rule that uses this term.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help=f"Just one kind: {', '.join(_TITLES)}.")
    ] = None,
    form: Annotated[Literal["text", "json"], typer.Option("--format", help="How to show them.")] = "text",
    *,
    reading: ReadOptions,
) -> None:
    """Show the game's vocabulary, as learnt from its cards and rules."""
    from printkit.analysis.vocabulary.vocabulary import learn_vocabulary
    from printkit.deck.loading.load import load_deck
    from printkit.deck.loading.locate import find_deck

    if kind is not None and kind not in _TITLES:
        hint = did_you_mean(kind, _TITLES) or f"Choose {listed(list(_TITLES), len(_TITLES), 'or')}."
        raise options.wrong_call(Problem("unknown-kind", f"there is no kind '{kind}'", hint), "--kind")
    loaded = load_deck(find_deck(deck, reading.sheet), reading)
    findings = Findings(loaded.findings)
    vocabulary = learn_vocabulary(loaded, findings)
    findings.raise_errors()
    show_findings(findings)
    terms = [found for title in _TITLES for found in vocabulary.terms if found.kind == title]
    if term is not None:
        named = vocabulary.named(term)
        written = [t for t in terms if term.casefold() in map(str.casefold, (t.name, *t.forms))]
        if not (named or written):
            hint = did_you_mean(term, [t.name for t in terms]) or "Leave the term out to see them all."
            raise Problem("unknown-term", f"{loaded.name} has no term '{term}'", hint)
        terms = named or written
    terms = [found for found in terms if kind in (None, found.kind)]
    if form == "json":
        print(json.dumps([_as_json(found) for found in terms], indent=2, ensure_ascii=False))
    elif term is None:
        print(printable("\n".join(_overview(terms))))
        say(f"{loaded.name}: {counted(len(terms), 'term')}. Name one to see where it is used.")
    else:
        print(printable("\n\n".join("\n".join(_uses(found)) for found in terms)))


def _as_json(term: "GameTerm") -> dict[str, Any]:
    def use(mention: "Mention") -> dict[str, Any]:
        place = Place(mention.position(), mention.card.label if mention.card else None)
        where = {"length": place.position.length, "in": mention.text.column or "rules"}
        return {"form": str(mention), **place.as_json(), **where, "certain": not mention.is_ordinary}

    definition = term.definition and {
        "text": str(term.definition.meaning),
        **Place(term.definition.position()).as_json(),
    }
    return {
        "name": term.name,
        "kind": term.kind,
        "forms": term.forms,
        "definition": definition and {key: value for key, value in definition.items() if key != "card"},
        "cards": [card.label for card in term.cards],
        "uses": [use(mention) for mention in term.mentions],
    }


def _place(position: Position) -> str:
    return f"{short_path(position.file)}:{position.line or ''}".rstrip(":") if position.file else ""


def _tally(term: "GameTerm") -> str:
    cards = {mention.card for mention in term.mentions if mention.card} | set(term.cards)
    if term.kind == "card":
        cards -= set(term.cards)
    rules = sum(mention.card is None for mention in term.mentions)
    parts = [f"on {counted(len(cards), 'card')}"] * bool(cards)
    parts += [f"{'once' if rules == 1 else counted(rules, 'time')} in the rules"] * bool(rules)
    return ", ".join(parts) or "not mentioned elsewhere"


def _overview(terms: list["GameTerm"]) -> list[str]:
    lines: list[str] = []
    width = min(_WIDEST_NAME, max((len(term.name) for term in terms), default=0))
    for kind, title in _TITLES.items():
        of_kind = [term for term in terms if term.kind == kind]
        lines += ["", title] * bool(of_kind)
        for term in of_kind:
            notes = [listed(term.forms, 3) if kind == "number" else _tally(term)]
            notes += [f"a value of {term.column}"] * (kind == "value")
            notes += [f"defined at {_place(term.definition.position())}"] if term.definition else []
            lines.append(f"  {' '.join(term.name.split()):{width}}  {'; '.join(notes)}")
    return lines[1:]


def _uses(term: "GameTerm") -> list[str]:
    lines = [f"{term.name} ({term.kind}): {_tally(term)}"]
    if term.definition:
        lines.append(f"  Defined at {_place(term.definition.position())}: {term.definition.meaning}")
    if len(term.forms) > 1:
        lines.append(f"  Written as {listed(term.forms, 12)}")
    for mention in term.mentions:
        sentence = str(mention.sentence)
        if len(sentence) > _LONGEST_QUOTATION:
            start = max(0, sentence.find(str(mention)) - _LONGEST_QUOTATION // 2)
            end = start + _LONGEST_QUOTATION
            sentence = "..." * bool(start) + sentence[start:end] + "..." * (end < len(sentence))
        whose = (
            f"{mention.card.label}, {mention.text.column}"
            if mention.card
            else "".join(mention.text.headings[-1:])
        )
        lines.append(f"  {_place(mention.position())}  {whose or 'rules'}: {sentence}")
    return lines
