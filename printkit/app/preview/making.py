"""Builds and exports for the page. It runs the commands themselves, so it offers whatever they can do."""

import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_args

from printkit.app.cli.app import COMMANDS
from printkit.app.cli.for_the_page import Option, options_of, run_command
from printkit.app.preview.describe import findings_json
from printkit.app.preview.uploads import files_of
from printkit.base.bundled.resources import bundled_templates
from printkit.base.files.textfile import unsaved
from printkit.base.findings import PrintkitError, Problem, errors_in
from printkit.base.sources import ReadOptions
from printkit.base.units import PAPERS
from printkit.deck.settings import Marks, RulesFold
from printkit.jobs.printing.options import PARTS
from printkit.outputs.exports.presets import PRESETS
from printkit.outputs.exports.targets import TARGETS
from printkit.outputs.pdf.raster import pdf_page_sizes
from printkit.outputs.sheets.options import Flip, Layout

MAKERS = tuple(name for name in ("build", "export", "release") if name in COMMANDS)
# The preview was started with its own way of reading the deck, and chooses where files go.
_NOT_OFFERED = "--out --force --zip --root --rules --map --sheet --encoding --markup --show --hide".split()
_CHOICES = {
    "--paper": tuple(PAPERS),
    "--layout": get_args(Layout),
    "--flip": get_args(Flip),
    "--marks": get_args(Marks),
    "--rules-fold": get_args(RulesFold),
    "--parts": PARTS,
    "--preset": tuple(PRESETS),
    "--to": tuple(TARGETS),
}


@cache
def offered(command: str) -> dict[str, Option]:
    choices = _CHOICES | {"--template": tuple(bundled_templates())}
    return {
        option.flag: option._replace(choices=option.choices or choices.get(option.flag, ()))
        for option in options_of(command)
        if option.flag not in _NOT_OFFERED
    }


def target_options() -> dict[str, list[str]]:
    """The flags that each export takes, of those that only some do."""
    return {
        name: ["--" + option.replace("_types", "_type").replace("_", "-") for option in target.options]
        for name, target in TARGETS.items()
    }


def arguments_for(
    command: str, chosen: Mapping[str, Any], path: Path, reading: ReadOptions, scratch: Path
) -> list[str]:
    """An option that takes a file takes only one that was dropped on the page."""
    arguments = []
    for flag, value in chosen.items():
        option = offered(command)[flag]
        if flag == "--changed-since" and value and not str(value).startswith(("mark:", "git:")):
            raise Problem("bad-option", "the page compares only with a mark or a git revision")
        if option.is_path:
            arguments.append(f"{flag}={files_of(scratch, value['batch'])[0]}")
        elif option.is_switch:
            arguments += [flag] * bool(value)
        else:
            values = str(value).split("\n") if option.is_repeated else [str(value)]
            arguments += [f"{flag}={each.strip()}" for each in values if each.strip()]
    single = {
        "root": reading.root,
        "rules": reading.rules,
        "sheet": reading.sheet,
        "encoding": reading.encoding,
    }
    single |= {} if chosen.get("--template") else {"template": reading.template}
    arguments += [f"--{name}={value}" for name, value in single.items() if value]
    arguments += [f"--map={key}={column}" for key, column in reading.columns.items()]
    arguments += [f"--show={name}" for name in reading.show] + [f"--hide={name}" for name in reading.hide]
    return [*arguments, *["--markup"] * reading.markup, os.path.abspath(path)]


def make(
    command: str, arguments: list[str], out: Path, folder: Path, contents: Mapping[Path, bytes]
) -> dict[str, Any]:
    """Run in a helper. `contents` are those of unsaved files."""
    with unsaved(contents):
        try:
            said, findings = run_command(command, [f"--out={out}", *arguments])
        except PrintkitError as error:
            return {"errors": findings_json(errors_in(error.findings), folder)}
        files = sorted(file for file in out.rglob("*") if file.is_file() and not file.name.startswith("."))
        top = Path(os.path.commonpath([file.parent for file in files])) if files else out
        said = re.sub(rf"{re.escape(str(top))}[\\/]?", "", said).replace(str(out), "")
        described = [_file_json(file, top) for file in files]
        # What the command says of a file goes with that file, and gives their order.
        for order, line in enumerate(said.split("\n")):
            for about in (about for about in described if line.startswith(f"  {about['name']}  ")):
                about |= {"holds": line.removeprefix(f"  {about['name']}").strip(), "order": order}
                said = said.replace(f"{line}\n", "")
        return {
            "top": top.relative_to(out).as_posix(),
            "files": sorted(described, key=lambda about: about.get("order", 0)),
            "said": said,
            "findings": findings_json(findings, folder),
        }


def _file_json(file: Path, top: Path) -> dict[str, Any]:
    about: dict[str, Any] = {"name": file.relative_to(top).as_posix(), "bytes": file.stat().st_size}
    if file.suffix == ".pdf":
        about["pages"] = [round(size.width / size.height, 4) for size in pdf_page_sizes(file)]
    return about
