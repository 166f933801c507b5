"""Reads a deck from its file."""

from dataclasses import replace
from pathlib import Path

from printkit.base.files.root import Root
from printkit.base.files.textfile import read_text
from printkit.base.findings import Findings, PrintkitError, Problem, errors_in, in_reading_order
from printkit.base.sources import CardList, ReadOptions
from printkit.deck.keys import DOCUMENT
from printkit.deck.kinds import Reading, shown
from printkit.deck.loading.assemble import assemble, finish
from printkit.deck.loading.assets import pair_rules
from printkit.deck.loading.excess import refuse_typed_counts
from printkit.deck.loading.expansions import Base, UnfinishedDeck
from printkit.deck.loading.lists import list_document, open_list
from printkit.deck.loading.locate import DECK_FILE, find_base, find_deck, is_deck_file, slug_of
from printkit.deck.looks import check_look_table, with_template
from printkit.deck.model import FORMAT, Deck
from printkit.documents.toml_syntax import parse_toml
from printkit.readers.links.sheet_link import home_of


def load_deck(source: Deck | str | Path, options: ReadOptions | None = None) -> Deck:
    """The deck in a folder, a .toml file or a card list, or a bundled game by its name.

    Raises PrintkitError, with every mistake, if it has errors. Warnings are in `deck.findings`.
    """
    deck = read_deck(source, options)
    deck.findings.raise_errors()
    return deck


def read_deck(
    source: Deck | str | Path, options: ReadOptions | None = None, *, text: str | None = None
) -> Deck:
    """As much of a deck as can be read, with its errors in `deck.findings`.

    Raises PrintkitError only if nothing can be read. `text` stands in for the content of a .toml file.
    """
    if isinstance(source, Deck):
        return source
    options, findings = options or ReadOptions(), Findings()
    path = find_deck(source, options.sheet)
    try:
        deck = finish(_draft(path, options, findings, text))
    except PrintkitError as error:
        if not findings:
            raise
        raise PrintkitError(Findings([*findings, *error.findings])) from None
    if deck.look:
        check_look_table(deck.original or deck)
    if options.with_base and deck.base is None:
        findings.notice("unused-option", f"--with-base is for an expansion, and {deck.name} extends no deck")
    if options.template:
        deck = with_template(deck, options.template)
    deck.files = list(dict.fromkeys(deck.files))
    deck.findings = Findings(in_reading_order(findings, path))
    return deck


def _draft(
    path: Path,
    options: ReadOptions,
    findings: Findings,
    text: str | None = None,
    above: tuple[Path, ...] = (),
) -> UnfinishedDeck:
    """`above` are the expansions that led to this deck."""
    if is_deck_file(path):
        return _from_toml(path, options, findings, text, above)
    return _from_list(path, open_list(path, options, findings), options, findings)


def _base(deck: Deck, typed: str, above: tuple[Path, ...]) -> Base:
    """Raises PrintkitError if it cannot be read whole."""
    path = find_base(deck, typed, above)
    options = ReadOptions(root=deck.root.boundary, language=deck.options.language)
    findings = Findings()
    draft = _draft(path, options, findings, None, (*above, deck.path))
    if findings.has_errors:
        raise PrintkitError(errors_in(findings))
    # The expansion reads the base's texts anew, so the base by itself is finished from a copy.
    base = draft.deck
    copy = replace(
        base,
        cards=list(map(replace, base.cards)),
        pieces=list(map(replace, base.pieces)),
        terms=dict(base.terms),
        symbols=dict(base.symbols),
        keywords=dict(base.keywords),
    )
    finished = finish(draft._replace(deck=copy))
    deck.findings.extend(error for error in errors_in(findings) if error.code != "no-translation")
    return Base(draft, finished, deck)


def _from_toml(
    path: Path, options: ReadOptions, findings: Findings, text: str | None, above: tuple[Path, ...]
) -> UnfinishedDeck:
    slug, root = slug_of(path), Root(path.parent, options.root)
    if path.name == DECK_FILE:
        # A stranger's could be a link to a private file, whose lines the findings would quote.
        root.resolve(DECK_FILE)
    text = read_text(path, findings).text if text is None else text.replace("\r\n", "\n")
    data, origin = parse_toml(text, path, findings)
    if type(number := data.get("format")) is int and number > FORMAT:
        message = f"this deck was made by a newer printkit: its format is {shown(number)}, not {FORMAT}"
        raise Problem("newer-format", message, "Update printkit.", origin / "format")
    refuse_typed_counts(data, origin)
    if (
        replace(options, root=None, rules=None, template=None, language=None, with_base=False)
        != ReadOptions()
    ):
        message = (
            f"--map, --sheet, --encoding, --markup, --show and --hide are for card lists, "
            f"and do not apply to {path.name}"
        )
        findings.notice(
            "unused-option", message, hint="For a list that the deck names, set them in its [[source]]."
        )
    deck = Deck(name=slug, slug=slug, path=path, root=root, origin=origin, files=[path], findings=findings)
    deck.options = options
    pair_rules(deck, options.rules)
    document = DOCUMENT.read(data, origin, Reading(findings))
    extends = document.get("deck", {}).get("extends")
    try:
        base = _base(deck, extends, above) if extends else None
    except PrintkitError as error:
        findings.extend(error.findings)
        return assemble(deck, document, False)._replace(is_whole=False)
    return assemble(deck, document, False, base)


def deck_from_list(path: Path, card_list: CardList, options: ReadOptions, findings: Findings) -> Deck:
    return finish(_from_list(path, card_list, options, findings))


def _from_list(path: Path, card_list: CardList, options: ReadOptions, findings: Findings) -> UnfinishedDeck:
    slug = slug_of(path)
    deck = Deck(
        name=slug,
        slug=slug,
        path=path,
        root=Root(card_list.folder or home_of(path), options.root),
        rules=card_list.rules,
        sheet="all" if (options.sheet or "").lower() == "all" else card_list.sheet or "",
        origin=card_list.origin,
        files=[path, *card_list.files],
        options=options,
        findings=findings,
    )
    pair_rules(deck, options.rules)
    return assemble(deck, list_document(card_list, slug, findings), is_list=True)
