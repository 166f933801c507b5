"""Text cards: sheets and PNG files beside Typst, and `check`."""

from bench import BUILD, PRINTKIT, SHEETS, Bench, BenchmarkError, Job
from cards import Card, invent, write_deck, write_typst
from PIL import Image
from same_work import compare

_TYPST = ("compile", "--font-path", "fonts", "--ignore-system-fonts", "--ignore-embedded-fonts")


def thousand(bench: Bench) -> None:
    cards = invent(bench.scaled(1000))
    name = f"{len(cards):,} cards"
    deck = write_deck(bench.folder / f"default-{len(cards)}", cards, own_template=False)
    default = Job(f"{name}, printkit's default template", BUILD, deck.parent, SHEETS)
    jobs = [_sheets(bench, cards), *_typst_sheets(bench, cards)]
    ours, *theirs, plain = bench.alternate(*jobs, default)
    if theirs:
        bench.report.at_most(f"{name}: time over Typst's", ours.seconds / theirs[0].seconds, 0.6)
        bench.report.note(compare(jobs[0].files()[0], jobs[1].files()[0], cards))
    bench.report.at_most(f"{name}: memory", ours.megabytes, 100, "MB")
    bench.report.at_most(f"{name}: time", ours.seconds, 1.5, "s")
    bench.report.at_most(f"{name}: time with the default template", plain.seconds, 1.5, "s")


def ten_thousand(bench: Bench) -> None:
    few, cards = invent(bench.scaled(1000)), invent(bench.scaled(10_000))
    name = f"{len(cards):,} cards"
    base = _sheets(bench, few)._replace(label=f"{len(few):,} cards, printkit, in turn with {len(cards):,}")
    jobs = [_sheets(bench, cards), *_typst_sheets(bench, cards)]
    ours, *theirs, small = bench.alternate(*jobs, base)
    bench.report.at_most(f"{name}: time over that of {len(few):,}", ours.seconds / small.seconds, 11)
    bench.report.at_most(f"{name}: memory", ours.megabytes, 150, "MB")
    if theirs:
        bench.report.at_most(f"{name}: time over Typst's", ours.seconds / theirs[0].seconds, 0.5)
        bench.report.note(compare(jobs[0].files()[0], jobs[1].files()[0], cards))


def png(bench: Bench) -> None:
    cards = invent(bench.scaled(500))
    name, folder = f"{len(cards):,} PNG files", bench.folder / "png"
    write_deck(folder, cards)
    export = (*PRINTKIT, "export", "--to", "png", "--dpi", "300")
    options = ("--input", "single=yes", "--ppi", "300", "cards.typ", "typst-{0p}.png")
    jobs = [
        Job(f"{name}, printkit", export, folder, "output/**/*.png"),
        *_typst(bench, cards, Job(f"{name}, Typst", options, folder, "typst-*.png")),
    ]
    ours, *theirs = bench.alternate(*jobs)
    for job in jobs:
        sizes = [Image.open(file).size for file in job.files()]
        if len(sizes) < len(cards) or set(sizes) != {(750, 1050)}:
            raise BenchmarkError(f"{job.label}: {len(sizes)} pictures, of sizes {set(sizes)}")
    if theirs:
        mine, other = (1000 * sample.seconds / len(cards) for sample in (ours, *theirs))
        measure = f"PNG export: time per card over Typst's ({mine:.1f} and {other:.1f} ms)"
        bench.report.at_most(measure, mine / other, 0.7)


def check(bench: Bench) -> None:
    few, many = bench.scaled(1000), bench.scaled(10_000)
    jobs = []
    for count in (few, many):
        deck = write_deck(bench.folder / f"default-{count}", invent(count), own_template=False)
        jobs.append(Job(f"`check` of {count:,} cards", (*PRINTKIT, "check"), deck.parent))
    small, large = bench.alternate(*jobs)
    bench.report.at_most(jobs[0].label, small.seconds, 2, "s")
    bench.report.at_most(f"{jobs[1].label}: time over that of {few:,}", large.seconds / small.seconds, 12)


def _sheets(bench: Bench, cards: list[Card]) -> Job:
    deck = write_deck(bench.folder / f"cards-{len(cards)}", cards)
    return Job(f"{len(cards):,} cards, printkit", BUILD, deck.parent, SHEETS)


def _typst_sheets(bench: Bench, cards: list[Card]) -> list[Job]:
    # printkit writes no accessibility tags, so Typst is spared them too.
    options, folder = ("--no-pdf-tags", "cards.typ", "typst.pdf"), bench.folder / f"cards-{len(cards)}"
    return _typst(bench, cards, Job(f"{len(cards):,} cards, Typst", options, folder, "typst.pdf"))


def _typst(bench: Bench, cards: list[Card], job: Job) -> list[Job]:
    """The job with its options given to Typst; nothing where Typst is absent."""
    if bench.typst is None:
        bench.report.note("Typst's rows are skipped: put `typst` on the PATH, or give --typst.")
        return []
    write_typst(job.folder, cards)
    return [job._replace(command=(bench.typst, *_TYPST, *job.command))]
