"""Cards that each have a picture of their own: a photo, or a finished card."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdfium2
from bench import BUILD, SHEETS, Bench, BenchmarkError, Job
from cards import SEED, edit_first_card, invent, write_deck
from PIL import Image, ImageChops

SIZE, CARD = (4000, 3000), (750, 1050)
# Of two cores; start-up and layout use only one.
BOTH_BUSY = 1.5


def photos(bench: Bench) -> None:
    cards = invent(bench.scaled(200))
    name, folder = f"{len(cards):,} photo cards", bench.folder / "photos"
    files = _write_photos(folder / "photos", len(cards))
    first = Job(f"{name}, first build", BUILD, folder, SHEETS)
    again = first._replace(label=f"{name}, rebuild after a text edit")
    firsts, rebuilds = [], []
    for _ in range(bench.runs):
        deck, cache = write_deck(folder, cards, own_template=False, photos=True), bench.new_cache()
        firsts.append(bench.once(first, cache))
        edit_first_card(deck, "Edited.")
        rebuilds.append(bench.once(again, cache))
    _verify(again.files()[0], len(cards))
    cold, warm = bench.record(first, firsts), bench.record(again, rebuilds)
    bench.report.at_least(f"{name}: cores busy", cold.cores, BOTH_BUSY)
    bench.report.at_most(f"{name}: memory", cold.megabytes, 500, "MB")
    bench.report.at_most(f"{name}: the rebuild's time over the first's", warm.seconds / cold.seconds, 0.1)
    size = sum(file.stat().st_size for file in files) / len(files)
    bench.report.note(f"The photos are JPEG files of {size / 1e6:.1f} MB on average.")


def finished_cards(bench: Bench) -> None:
    jobs = []
    for count in (bench.scaled(50), bench.scaled(500)):
        folder = bench.folder / f"finished-{count}"
        _write_photos(folder / "cards", count, CARD)
        jobs.append(Job(f"{count:,} finished cards as JPEG files", (*BUILD, "cards"), folder, SHEETS))
    few, many = bench.alternate(*jobs)
    bench.report.at_most(f"{jobs[1].label}: memory over that of a tenth", many.megabytes / few.megabytes, 2)


def _write_photos(folder: Path, count: int, size: tuple[int, int] = SIZE) -> list[Path]:
    """Patches of colour under detail and grain, which make a file as heavy to decode as a camera's."""
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(SEED)
    detail = Image.blend(_noise(chance, 400, 300, size), _noise(chance, *size, size), 0.3)

    def write(index: int) -> Path:
        file = folder / f"{index}.jpg"
        if not file.exists():
            patches, draft = _noise(random.Random(index), 8, 6, size), file.with_suffix(".tmp")
            Image.blend(patches, ImageChops.offset(detail, 17 * index), 0.3).save(draft, "JPEG", quality=90)
            draft.replace(file)
        return file

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(write, range(count)))


def _noise(chance: random.Random, width: int, height: int, size: tuple[int, int]) -> Image.Image:
    pixels = Image.frombytes("RGB", (width, height), chance.randbytes(3 * width * height))
    return pixels.resize(size, Image.Resampling.BILINEAR)


def _verify(pdf: Path, count: int) -> None:
    with pypdfium2.PdfDocument(pdf) as document:
        kinds = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
        pictures = {bytes(image.get_data()) for page in document for image in page.get_objects(kinds)}
        if len(pictures) != count:
            raise BenchmarkError(f"{pdf} holds {len(pictures)} different pictures in place of {count}")
        if "Edited." not in document[0].get_textpage().get_text_bounded():
            raise BenchmarkError(f"{pdf} lacks the edit")
