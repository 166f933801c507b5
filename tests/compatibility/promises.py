"""What printkit offers today, as lines of one fact each. A release may add lines, and never lose one."""

import ast
import inspect
import json
import re
import typing
from dataclasses import is_dataclass
from pathlib import Path

import typer

import printkit
from printkit.analysis.checks.catalogue import PAGES
from printkit.app.cli.app import make_app
from printkit.base.bundled.font_names import BUNDLED_FONTS
from printkit.base.bundled.resources import TEMPLATES, bundled_games, bundled_templates
from printkit.base.units import CARD_SIZES, PAPERS
from printkit.layout.boxes.attributes import ELEMENTS, INLINE
from printkit.outputs.exports.presets import PRESETS
from printkit.outputs.exports.targets import TARGETS
from printkit.outputs.sheets.options import Flip, Layout, Marks

FROZEN = Path(__file__).with_name("frozen")
_MANUAL = Path(__file__).parents[2] / "docs" / "python-api.md"


def frozen(name):
    path = FROZEN / f"{name}.txt"
    return path.read_text("utf-8").splitlines() if path.exists() else []


def _public_classes():
    """Those that printkit exports, and those that its functions and their results hand out."""
    classes, pending = {}, [getattr(printkit, name) for name in printkit.__all__]
    while pending:
        item = pending.pop()
        if inspect.isfunction(item):
            pending.append(typing.get_type_hints(item)["return"])
        elif typing.get_origin(item):
            pending += typing.get_args(item)
        elif inspect.isclass(item) and item.__name__ not in classes:
            classes[item.__name__] = item
            pending += typing.get_type_hints(item).values() if is_dataclass(item) else ()
    return classes


def _attributes():
    """Those that the manual calls public, if they exist."""
    classes = _public_classes() | {"PrintkitError": printkit.PrintkitError([])}
    section = _MANUAL.read_text("utf-8").partition("\n## Results\n")[2]
    for owner, cell in re.findall(r"(?m)^\| `(\w+)`[ †]*\| (.*) \|$", section):
        for name in re.findall(r"`(\w+)", cell):
            fields = getattr(classes[owner], "__dataclass_fields__", ())
            assert name in fields or hasattr(classes[owner], name), f"{owner} has no {name}"
            yield f"{owner}.{name}"


def _signature(function):
    """Types are as the source spells them, since each Python prints them in its own way."""
    tree = ast.parse(inspect.getsource(function)).body[0]
    types = {
        node.arg: ast.unparse(node.annotation) for node in ast.walk(tree.args) if isinstance(node, ast.arg)
    }
    parameters = inspect.signature(function).parameters.values()
    required = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    yield f"{function.__name__}({', '.join(required)}) -> {ast.unparse(tree.returns)}"
    for place, parameter in enumerate(parameters, 1):
        kind = {parameter.KEYWORD_ONLY: "keyword", parameter.VAR_POSITIONAL: "any number of"}
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        how = kind.get(parameter.kind, f"argument {place}")
        yield f"{function.__name__}: {how} {parameter.name}: {types[parameter.name]}{default}"


def api():
    for name in printkit.__all__:
        item = getattr(printkit, name)
        yield from _signature(item) if inspect.isfunction(item) else [f"class {name}"]
    for name, parameter in inspect.signature(printkit.ReadOptions).parameters.items():
        yield f"ReadOptions: keyword {name} = {parameter.default!r}"
    yield from _attributes()


def command_tree():
    return typer.main.get_command(make_app())


def commands():
    tree = command_tree()
    for name, command in {"printkit": tree, **tree.commands}.items():
        arguments = [item for item in command.params if item.param_type_name == "argument"]
        needed = [item.opts[0] for item in command.params if item.required]
        yield f"{name} needs {', '.join(needed) or 'nothing'}"
        for place, argument in enumerate(arguments, 1):
            yield f"{name} argument {place}: {argument.name}{'...' if argument.nargs < 0 else ''}"
        for option in (item for item in command.params if item not in arguments):
            for flag in option.opts:
                value = " VALUE..." if option.multiple else " VALUE"
                default = "" if option.default is None else f" (default {option.default})"
                yield f"{name} {flag}{'' if option.is_flag else value + default}"
                yield from (f"{name} {flag} {choice}" for choice in getattr(option.type, "choices", ()))


def names():
    """The words that a deck, a template or a flag may use."""
    for kind, sizes in {"size": CARD_SIZES, "paper": PAPERS}.items():
        yield from (f"{kind} {name}: {size}" for name, size in sizes.items())
    kinds = {
        "layout": typing.get_args(Layout),
        "flip": typing.get_args(Flip),
        "marks": typing.get_args(Marks),
        "target": TARGETS,
        "preset": PRESETS,
        "game": bundled_games(),
        "font": BUNDLED_FONTS,
        "template": bundled_templates(),
        "finding": [page.code for page in PAGES],
    }
    yield from (f"{kind} {name}" for kind, listed in kinds.items() for name in listed)
    for template in bundled_templates():
        source = (TEMPLATES / f"{template}.j2").read_text("utf-8")
        yield from (f"template {template}: block {name}" for name in re.findall(r"{% block (\w+)", source))
    for place, elements in {"box": ELEMENTS, "inline": INLINE}.items():
        for tag, attributes in elements.items():
            yield from (f"{place} <{tag}{f' {name}' if name else ''}>" for name in ("", *attributes))


def as_read(records):
    """The lines for what `printkit cards --format json` printed."""
    yield f"the cards are {', '.join(record['id'] for record in records)}"
    for record in records:
        for key, value in record.items():
            yield f"{record['id']}.{key} = {json.dumps(value, ensure_ascii=False)}"


LISTS = {"api": api, "commands": commands, "names": names}
