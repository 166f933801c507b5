"""Finds art that was found by a card's name, and was left behind when the card was renamed."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from printkit.base.findings import Findings
from printkit.base.names import listed, nearest, slugify
from printkit.deck.model import Card, Deck
from printkit.layout.art.finder import ArtFinder

_MOST_TEMPLATES, _LARGEST_TEMPLATE = 200, 1_000_000
_MOST_COMPARED = 50


def warn_of_unused_art(
    deck: Deck,
    finder: ArtFinder,
    by_name: Mapping[Card, list[Path]],
    used: Collection[Path],
    findings: Findings,
) -> None:
    """`by_name` has the files found for each card without an `image`; `used` has those that are named."""
    bare = [card for card, found in by_name.items() if not found and card.name and card.count]
    taken = {*used, *(path for found in by_name.values() for path in found)}
    spare = [path for path in finder.pictures() if path not in taken] if bare else []
    if not spare:
        return
    mentioned = _mentions(deck)
    spare = [path for path in spare if f"-{slugify(path.stem)}-" not in mentioned]
    names = {slugify(card.name): card for card in bare}
    alike = {path: _likest(slugify(path.stem), names) for path in spare[:_MOST_COMPARED]}
    # Elsewhere, a spare picture is more likely a logo or a screenshot.
    folders = {path.parent for found in by_name.values() for path in found}
    folders |= set(finder.art_folders) - {path.parent for path in taken}
    if not (spare := [path for path in spare if path.parent in folders or alike.get(path)]):
        return
    path = next((path for path in spare if alike.get(path)), spare[0])
    card = alike.get(path) or bare[0]
    files = listed([f"'{path.name}'" for path in spare], most=4)
    cards = f"{listed([card.label for card in bare], most=4)} {'has' if len(bare) == 1 else 'have'}"
    hint = (
        f"Art is found by the card's name. If a card was renamed, rename its picture too (such as "
        f"{slugify(card.name)}{path.suffix}), or name the file as its image."
    )
    findings.warning("unused-art", f"no card uses {files}, and {cards} no picture", card.where(), hint)


def _likest(stem: str, names: Mapping[str, Card]) -> Card | None:
    longer = (
        name for name in names if len(stem) > 2 and (f"-{stem}-" in f"-{name}-" or f"-{name}-" in f"-{stem}-")
    )
    return names.get(next(longer, None) or nearest(stem, names) or "")


def _mentions(deck: Deck) -> str:
    """All that could name a picture in a part of the deck that this run does not draw, as one long slug."""
    cards = (*deck.cards, *deck.pieces)
    texts = {*deck.types, *map(str, deck.values.values()), *(kind.icon for kind in deck.types.values())}
    texts.update(str(value) for card in cards for value in card.fields.values() if len(str(value)) < 60)
    texts.update(span.icon for card in cards for span in card.text.spans if span.icon)
    if deck.rules:
        texts.update(line.rpartition("](")[2] for line in deck.rules.text.splitlines() if "](" in line)
        texts.update(word for word in deck.rules.text.split() if "." in word.rstrip("."))
    own = {name for card in cards for name in (card.template, card.back) if name.endswith(".j2")}
    folders = {(deck.root.folder / name).parent for name in own}
    for path in [path for folder in folders for path in folder.glob("*.j2")][:_MOST_TEMPLATES]:
        with suppress(OSError):
            if deck.root.holds(path) and path.is_file() and path.stat().st_size <= _LARGEST_TEMPLATE:
                texts.update(path.read_text("utf-8", "replace").split())
    return f"-{'-'.join(slugify(part) for text in texts for part in text.replace('/', '.').split('.'))}-"
