"""The `lackey` target: a whole LackeyCCG plugin."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from printkit.base.names import counted, listed
from printkit.deck.csv_table import cell_text, field_names
from printkit.deck.model import DRAW_PILE, Card
from printkit.outputs.exports.dvorak import dvorak_fields
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.lackey_table import LackeyCard, deck_file, plugin_info
from printkit.outputs.exports.lackey_update import with_update_files
from printkit.outputs.exports.names import UniqueNames, file_stems, pile_title, plain_stem
from printkit.outputs.exports.pictures import Sides, draw_sides, encoded, fitted, pixels_of
from printkit.readers.tables.header_words import header_for_field
from printkit.scene.items import Drawing

_DPI = 200
_SET = "core"
_COLUMNS = ("Name", "Set", "ImageFile", "Type", "CornerValue", "Text", "FlavorText", "Creator")
_RUN_BY_LACKEY = ("Sound", "Script")
_NOT_IN_A_ROW = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")


def export_lackey(job: Job) -> Bundle:
    plugin = file_stems().take(plain_stem(job.deck.slug, "deck"))
    sides = draw_sides(job, job.cards)
    usual_back = Counter(side.back for side in sides for _ in range(side.card.count)).most_common(1)[0][0]
    entries, images = _name_cards(job, sides, usual_back)
    zones = _zones(job, entries)
    texts = {
        "plugininfo.txt": plugin_info(plugin, zones, any(side.back is not usual_back for side in sides)),
        "setlist.txt": "1\ncarddata.txt\n",
        "sets/carddata.txt": _card_data(job, entries),
        f"decks/{plugin}.dek": deck_file(plugin, zones),
    }
    job.report_pieces("a Lackey plugin")
    _report_shapes(job, usual_back)
    files: Iterable[tuple[str, bytes]] = chain(
        ((name, text.encode()) for name, text in texts.items()), _images(job, images, usual_back)
    )
    load = f"One player then loads the deck {plugin}.dek, which fills the shared piles."
    instructions = (
        f"Copy the folder {plugin} into LackeyCCG's plugins folder, and choose it under Preferences."
    )
    if job.options.base_url:
        message = _one_line(f"{job.deck.name} {job.deck.version}")
        address = job.options.base_url
        files = with_update_files(files, plugin, address, _release_date(job), message)
        instructions = (
            f"Upload what is inside the folder {plugin} to {address}\n"
            f"Friends paste {address}updatelist.txt into LackeyCCG's Preferences, and install from it."
        )
    return Bundle(((f"{plugin}/{name}", data) for name, data in files), f"{instructions}\n{load}")


def _one_line(text: str) -> str:
    return _NOT_IN_A_ROW.sub(" ", text).strip()


def _name_cards(
    job: Job, sides: list[Sides], usual_back: Drawing
) -> tuple[dict[Card, LackeyCard], dict[str, Drawing]]:
    """Each card's entry, and the images by "set/stem"."""
    stems, has_sets = file_stems(["cardback", "spawned"]), _has_own_sets(job)
    backs: dict[Drawing, str] = {}
    images: dict[str, Drawing] = {}
    entries = {}
    for (card, front, back), name in zip(sides, _unique_names(job), strict=True):
        set_name = (has_sets and cell_text(card.fields.get("set"))) or _set_of(card)
        shown = {stems.take(plain_stem(card.id, "card")): front}
        if back is not usual_back:
            backs[back] = backs.get(back) or stems.take("back")
            shown[backs[back]] = back
        images |= {f"{set_name}/{stem}": drawing for stem, drawing in shown.items()}
        entries[card] = LackeyCard(card, name, set_name, ",".join(shown))
    return entries, images


def _set_of(card: Card) -> str:
    return plain_stem(card.card_set.slug, _SET) if card.card_set else _SET


def _has_own_sets(job: Job) -> bool:
    """Whether the field `set` can fill the column Set, whose values also name folders."""
    if "set" in job.deck.working_fields:
        return False
    folders = file_stems(["general"])
    names = {cell_text(card.fields.get("set")) or _SET for card in job.cards}
    return all(re.fullmatch(r"[A-Za-z0-9_-]{1,40}", name) and folders.take(name) == name for name in names)


def _unique_names(job: Job) -> Iterator[str]:
    """Lackey finds a card by its name, so a second card of that name would turn into the first."""
    wanted = [_one_line(card.name) or _one_line(card.id) for card in job.cards]
    numbered, seen = UniqueNames("{} ({})", wanted), set()
    for card, name in zip(job.cards, wanted, strict=True):
        given = numbered.take(name) if name.casefold() in seen else name
        seen.add(name.casefold())
        if given != _one_line(card.name):
            message = f"Lackey needs a different name for every card, so this one is listed as '{given}'"
            hint = "Its picture is unchanged. Give it a name of its own to choose the wording."
            job.findings.warning("lackey-name", message, card.origin_of("name"), hint, card.label)
        yield given


def _zones(job: Job, entries: dict[Card, LackeyCard]) -> dict[str, list[LackeyCard]]:
    labels = UniqueNames("{} {}", ["Hand", "Discard"])
    titles = {pile: "Deck" if pile == DRAW_PILE else pile_title(_one_line(pile)) for pile in job.piles}
    return {labels.take(titles[pile]): [entries[card] for card in cards] for pile, cards in job.piles.items()}


def _card_data(job: Job, entries: dict[Card, LackeyCard]) -> str:
    corner, creator = dvorak_fields(entries, job.deck.working_fields)
    placed = (corner, creator, "set" if _has_own_sets(job) else None)
    own = [name for name in field_names(entries) if name not in (*placed, *job.deck.working_fields)]
    taken = {name.casefold() for name in (*_COLUMNS, *_RUN_BY_LACKEY)}
    headings = UniqueNames("{} {}")
    header = [*_COLUMNS]
    for heading in (_one_line(header_for_field(name)) for name in own):
        header.append(headings.take(f"fields.{heading}" if heading.casefold() in taken else heading))
    rows, flattened = [header], []
    for card, name, set_name, image_file in entries.values():
        first, last, *rest = (cell_text(card.fields.get(key or "")) for key in (corner, creator, *own))
        cells = [name, set_name, image_file, card.type, first, card.text, card.flavor, last, *rest]
        rows.append([_one_line(cell) for cell in cells])
        if any(map(_NOT_IN_A_ROW.search, [card.name, *cells])):
            flattened.append(name)
    if flattened:
        message = f"line breaks and tabs became spaces in Lackey's card list, for {listed(flattened)}"
        job.findings.notice("lackey-line-breaks", message, None, "The cards' pictures keep them.")
    return "".join("\t".join(row) + "\n" for row in rows)


def _report_shapes(job: Job, usual_back: Drawing) -> None:
    if others := [card for card in job.cards if card.size != usual_back.size]:
        job.findings.warning(
            "lackey-size",
            f"Lackey shows all cards in one shape, so {counted(len(others), 'card')} had to be fitted into "
            f"{usual_back.size}: {listed([card.label for card in others])}",
            others[0].origin_of("size"),
        )


def _images(job: Job, images: dict[str, Drawing], usual_back: Drawing) -> Iterator[tuple[str, bytes]]:
    dpi = job.options.dpi or _DPI
    pixels = pixels_of(usual_back.size, dpi)
    drawings = [fitted(drawing, pixels, dpi) for drawing in (usual_back, *images.values())]
    pictures = encoded(job, drawings, dpi, "jpeg")
    back = next(pictures)
    # Real plugins keep these two in either place.
    for folder in ("", "sets/setimages/general/"):
        yield from ((f"{folder}{stem}.jpg", back) for stem in ("cardback", "spawned"))
    yield from zip((f"sets/setimages/{name}.jpg" for name in images), pictures, strict=True)


def _release_date(job: Job) -> datetime.date:
    if job.options.date:
        return job.options.date
    today = datetime.date.today()
    message = f"the plugin is dated today, {today}; Lackey offers an update when that date moves on"
    job.findings.notice("lackey-date", message, None, "Choose the date with --date YYYY-MM-DD.")
    return today
