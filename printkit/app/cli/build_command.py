from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from printkit.app.cli import options, printer_options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, progress_bar, say, short_path, show_findings
from printkit.base.findings import PrintkitError
from printkit.base.names import counted
from printkit.base.sources import ReadOptions

if TYPE_CHECKING:
    from printkit.jobs.printing.run import BuildResult, BuiltFile

EXAMPLES = (
    "printkit build 4-walls --paper letter          # cards, pieces and rule booklet",
    "printkit build --layout duplex                 # with backs, for a two-sided printer",
    "printkit build --layout single --bleed 3       # for a print shop",
    "printkit build --only type=Action --ink-saver  # a cheap draft of some cards",
    "printkit build --parts box --sleeved           # a tuck box for the sleeved cards",
    "printkit build --mark round1                   # remember this printing...",
    "printkit build --changed-since mark:round1     # ...and later print only what changed",
)


def _text(flag: str, metavar: str, about: str) -> object:
    return typer.Option(flag, metavar=metavar, help=about)


def _switch(flag: str, about: str) -> object:
    return typer.Option(flag, help=about)


@reads_a_deck("rules", "template", "language", "with_base", "root")
def command(
    decks: options.DecksArgument = None,
    out: options.Out = Path("output"),
    paper: printer_options.Paper = None,
    layout: Annotated[
        str,
        _text(
            "--layout",
            "NAME",
            "grid: fronts only. duplex: backs on the other side. fold: backs to fold and glue. "
            "single: a side a page, for a print shop.",
        ),
    ] = "grid",
    parts: Annotated[
        str | None, _text("--parts", "LIST", "Some of cards,pieces,rules,box. The box is made only if named.")
    ] = None,
    only: Annotated[
        list[str] | None, _text("--only", "NAME|FIELD=VALUE", "Just these cards. Repeat it to add more.")
    ] = None,
    changed_since: Annotated[
        str | None,
        _text("--changed-since", "OLD", "Just what differs from another deck, git:REVISION or mark:NAME."),
    ] = None,
    mark: Annotated[str | None, _text("--mark", "NAME", "Remember this printing as mark:NAME.")] = None,
    stamp: Annotated[str | None, _text("--stamp", "TEXT", "A small version mark on every card.")] = None,
    flip: printer_options.Flip = None,
    back_offset: printer_options.BackOffset = None,
    split: Annotated[bool, _switch("--split", "Write fronts and backs as two files.")] = False,
    reverse_backs: Annotated[
        bool, _switch("--reverse-backs", "Like --split, with the last sheet's back first.")
    ] = False,
    bleed: Annotated[str | None, _text("--bleed", "MM", "How far faces are painted past the cut.")] = None,
    gap: Annotated[str | None, _text("--gap", "MM", "The room between cards.")] = None,
    margin: Annotated[str | None, _text("--margin", "MM", "The paper's edge to leave blank (4.3).")] = None,
    marks: Annotated[
        str | None, _text("--marks", "STYLE", "Cut marks: margin (default), crosses, lines or none.")
    ] = None,
    back_marks: Annotated[bool, _switch("--back-marks", "Put cut marks on the backs too.")] = False,
    guides: Annotated[bool, _switch("--guides", "Draw the trim line and the safe line.")] = False,
    ink_saver: Annotated[bool, _switch("--ink-saver", "Outlines instead of fills.")] = False,
    dpi: Annotated[int, _text("--dpi", "N", "The most pixels an inch that images keep.")] = 300,
    no_settings: printer_options.NoSettings = False,
    force: options.Force = False,
    rules_size: Annotated[
        str | None, _text("--rules-size", "SIZE", "The rulebook's pages: cards, tarot, 90x130mm and so on.")
    ] = None,
    rules_fold: Annotated[str | None, _text("--rules-fold", "NAME", "booklet (default) or leaflet.")] = None,
    stock: Annotated[str | None, _text("--stock", "MM", "For the box: one card's thickness (0.33).")] = None,
    sleeved: Annotated[bool, _switch("--sleeved", "For the box: the cards are in sleeves.")] = False,
    stack: Annotated[str | None, _text("--stack", "MM", "For the box: the whole deck's thickness.")] = None,
    *,
    reading: ReadOptions,
) -> None:
    """Write card sheets, pieces and rule booklets as PDFs."""
    from printkit.deck.loading.locate import find_decks
    from printkit.jobs.printing.build import build_deck
    from printkit.jobs.printing.choices import BadOption

    failed = False
    for source in find_decks(decks or [], reading.sheet):
        with printer_options.wrong_calls():
            try:
                with progress_bar() as progress:
                    result = build_deck(
                        source,
                        out=out,
                        paper=paper,
                        layout=layout,
                        flip=flip,
                        back_offset=back_offset,
                        split=split,
                        reverse_backs=reverse_backs,
                        bleed=bleed,
                        gap=gap,
                        margin=margin,
                        marks=marks,
                        back_marks=back_marks,
                        guides=guides,
                        ink_saver=ink_saver,
                        dpi=dpi,
                        parts=parts,
                        only=only or (),
                        stamp=stamp,
                        rules_size=rules_size,
                        rules_fold=rules_fold,
                        stock=stock,
                        sleeved=sleeved,
                        stack=stack,
                        mark=mark,
                        changed_since=changed_since,
                        use_settings=not no_settings,
                        force=force,
                        options=reading,
                        progress=progress,
                    )
            except BadOption:
                raise
            except PrintkitError as error:
                show_findings(error.findings)
                say(f"Nothing was written for {short_path(source)}.")
                failed = True
                continue
        show_findings(result.findings)
        print(printable("\n".join(_summary(result, layout.strip().lower(), changed_since, mark))), flush=True)
    if failed:
        raise typer.Exit(1)


def _summary(result: "BuildResult", layout: str, changed_since: str | None, mark: str | None) -> list[str]:
    paths = [short_path(file.path) for file in result.files]
    width = max(map(len, paths), default=0)
    lines = [result.deck.name]
    lines += [
        f"  {path:{width}}  {_holds(file, layout)}" for path, file in zip(paths, result.files, strict=True)
    ]
    if changed_since is not None and not any(file.part.startswith("changes") for file in result.files):
        is_same = not result.pull and not any(f.code == "changes-left-out" for f in result.findings)
        lines.append(f"  Nothing {'has changed' if is_same else 'new to print'} since {changed_since}.")
    if result.pull:
        lines.append("  Pull these old cards from the sleeves:")
        lines += [f"    {count} x {' '.join(name.split())}" for name, count in result.pull]
    if result.mark:
        lines.append(f"  Remembered as mark:{mark}, in {short_path(result.mark)}.")
    return lines


def _holds(file: "BuiltFile", layout: str) -> str:
    from printkit.outputs.sheets.options import paper_name

    if file.part == "rules":
        purpose = "for a print shop" if layout == "single" else "to read on screen"
        return f"{counted(file.pages, 'page')} {purpose}"
    if file.part == "leaflet" and layout == "single":
        return "its outside and inside, for a print shop"
    things = [counted(n, noun) for n, noun in ((file.cards, "card"), (file.pieces, "piece")) if n]
    if things and layout == "single":
        return f"{' and '.join(things)} on {counted(file.pages, 'page')}"
    sheets = counted(file.pages // 2 if file.duplex else file.pages, f"{paper_name(file.page_size)} sheet")
    words = (
        f"{' and '.join(things)} on {sheets}"
        if things
        else f"{sheets} to {'cut and ' * (file.part == 'box')}fold"
    )
    if file.duplex:
        return f"{words}; two-sided, flip on the {file.duplex} edge"
    return f"{words}, fronts only" if file.cards and layout == "grid" else words
