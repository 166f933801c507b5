"""`printkit translate`."""

from typing import Annotated

import typer

from printkit.app.cli import options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, short_path, show_findings
from printkit.base.findings import Problem
from printkit.base.languages import language_tag
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit translate my-game --to fr      # writes or updates translations/fr.po",
    "printkit translate my-game              # updates every translation",
    "printkit build my-game --language fr    # prints that edition",
)


@reads_a_deck("rules", "root")
def command(
    deck: options.DeckArgument = None,
    to: Annotated[
        list[str] | None,
        typer.Option("--to", metavar="LANGUAGE", help="A tag such as fr or pt-BR; by default, all it has."),
    ] = None,
    *,
    reading: ReadOptions,
) -> None:
    """Write or update the file in which a deck is translated, for Poedit, Weblate or a text editor."""
    from printkit.deck.loading.load import load_deck
    from printkit.deck.loading.locate import find_deck
    from printkit.deck.translation.edition import languages_of
    from printkit.jobs.translating.translate import translate_deck

    try:
        languages = [language_tag(typed) for each in to or () for typed in each.split(",")]
    except Problem as problem:
        raise options.wrong_call(problem, "--to") from None
    source = load_deck(find_deck(deck, reading.sheet), reading)
    show_findings(source.findings)
    if not (languages := languages or languages_of(source)):
        raise typer.BadParameter("the deck has no translation yet, so name a language", param_hint="--to")
    for language in dict.fromkeys(languages):
        result = translate_deck(source, language)
        counts = {"translated": result.translated, "to review": result.fuzzy, "to translate": result.missing}
        tally = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
        print(printable(f"{short_path(result.path)}: {tally}"))
