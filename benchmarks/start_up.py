"""Small jobs, whose time is mostly that of starting."""

import subprocess
import sys

from bench import BUILD, PRINTKIT, SHEETS, Bench, Job

_RENDERER = (
    "printkit.layout.faces",
    "printkit.outputs.pdf",
    "printkit.layout.text",
    "reportlab",
    "jinja2",
    "uharfbuzz",
    "PIL",
)


def small_game(bench: Bench) -> None:
    folder = bench.folder / "small-game"
    folder.mkdir(exist_ok=True)
    bench.alternate(Job("4 Walls, `--parts cards`", (*BUILD, "4-walls"), folder, SHEETS))


def help_and_version(bench: Bench) -> None:
    flags = ("--help", "--version")
    bench.alternate(*(Job(f"`{flag}`", (*PRINTKIT, flag), bench.scratch) for flag in flags))
    for flag in flags:
        command = [sys.executable, "-X", "importtime", "-m", "printkit", flag]
        trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        modules = [line.rpartition("|")[2].strip() for line in trace.splitlines()]
        loaded = sum(module.startswith(_RENDERER) for module in modules)
        bench.report.at_most(f"`{flag}`: modules of the renderer loaded", loaded, 0)
