import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from printkit.analysis.checks.page import FindingPage
from printkit.analysis.vocabulary.reading.game import Game, plain_values
from printkit.base.files.textfile import read_text
from printkit.base.findings import Finding, Problem
from printkit.base.richtext import RichText

PAGE = FindingPage(
    "unused-value",
    "an entry of `[values]` that no card, rule or template uses",
    """
    Often the number was typed out where `{name}` was meant, so changing the value changes nothing.
    """,
    """
    [values]
    hand_size = 5

    [[card]]
    name = "Restock"
    text = "Draw up to 5 cards."
    """,
)


def check_with(game: Game, files: Iterable[Path]) -> Iterator[Finding]:
    """`files` are those that drawing the cards read, the templates among them."""
    deck = game.deck
    if not deck.values:
        return
    texts = [*deck.components, *deck.values.values(), *(term.means for term in deck.terms.values())]
    for card in deck.cards + deck.pieces:
        texts += [card.name, card.text, card.flavor, *(value for _, value in plain_values(card))]
    sources = [text.source if isinstance(text, RichText) else str(text) for text in texts]
    sources.append(deck.rules.text if deck.rules else "")
    used = {name.strip() for source in sources for name in re.findall(r"\{([^{}]+)\}", source)}
    used.update(game.rulebook.values_used, deck.values_in_fields, deck.base.values if deck.base else ())
    for file in files:
        if file.suffix == ".j2":
            try:
                template = read_text(file).text
            except Problem:
                return
            if re.search(r"\bvalues(?:\[[^\"']|\.(?:items|get|values)\(| *\|)", template):
                return
            used.update(re.findall(r"\bvalues(?:\.|\[[\"'])([\w-]+)", template))
    for name in deck.values:
        if name not in used and not any(other.startswith(f"{name}.") for other in used):
            hint = f"Write {{{name}}} where the number is meant, or remove it."
            place = (deck.origin / "values" / name).position()
            yield Finding(PAGE.code, "warning", f"nothing uses the value '{name}'", place, hint=hint)
