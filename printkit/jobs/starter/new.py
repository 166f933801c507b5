"""`new_deck`: a folder with a deck to edit, from the starter, a card list or a bundled game."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from printkit.base.bundled.resources import DECKS, TEMPLATES, bundled_games, bundled_templates
from printkit.base.files.output import would_overwrite, write_files
from printkit.base.files.textfile import decode
from printkit.base.findings import Finding, Findings, Problem
from printkit.base.names import did_you_mean
from printkit.base.sources import RULES_FILE, ReadOptions
from printkit.deck.loading.load import load_deck
from printkit.deck.loading.locate import DECK_FILE, find_deck, is_deck_file, slug_of
from printkit.deck.loading.source_hints import as_source_keys
from printkit.documents.toml_text import toml_key, toml_value
from printkit.documents.writers.toml import set_values
from printkit.jobs.importing.run import plan_import
from printkit.jobs.starter.schema import SCHEMA_FILE, schema_text
from printkit.layout.faces.renderer import FaceRenderer
from printkit.readers.links.sheet_link import is_link, parse_link

_FILES = Path(__file__).parent / "files"
_SCHEMA_LINE = f"#:schema {SCHEMA_FILE}\n"


@dataclass(frozen=True)
class NewDeck:
    path: Path
    """The deck file."""
    files: tuple[Path, ...]
    """Every file that was written."""
    findings: tuple[Finding, ...]


def new_deck(
    folder: str | Path,
    *,
    start_from: str | Path | None = None,
    template: str | None = None,
    force: bool = False,
    options: ReadOptions | None = None,
) -> NewDeck:
    """Start a deck in `folder`: the starter, or else the card list or bundled game `start_from`.

    `template` names a bundled template to copy in. Given alone for a deck that exists, only that is copied.
    """
    folder, findings = Path(folder), Findings()
    deck_file = folder / DECK_FILE
    if folder.is_file():
        hint = f"Name a folder to make. To start from a card list: printkit new DIR --from {folder}"
        raise Problem("would-overwrite", f"{folder} is a file, not a folder", hint)
    copied = _template_copy(template) if template is not None else {}
    key = {"back": "back", "piece": None}.get(template or "", "template")
    if copied and start_from is None and deck_file.exists():
        files = copied
        line = f'{key or "template"} = "{next(iter(copied))}"'
        findings.notice("template-copied", f"to use the copy, write {line} in {deck_file}")
    else:
        text, files = _starting_point(folder, start_from, options or ReadOptions(), findings)
        if copied and key:
            text = set_values(text, {("deck", key): next(iter(copied))})
        files = _with_schema(text, files | copied)
    wanted = {folder / name: data for name, data in files.items()}
    for path, data in wanted.items():
        if not force and os.path.lexists(path) and not (path.is_file() and path.read_bytes() == data):
            findings.problem(would_overwrite(path))
    findings.raise_errors()
    write_files(wanted)
    return NewDeck(deck_file, tuple(wanted), tuple(findings))


def starting_files(
    folder: Path, source: str | Path | None, options: ReadOptions, name: str = ""
) -> dict[Path, bytes]:
    """What `new_deck` would write, for a game of this name."""
    text, files = _starting_point(folder, source, options, Findings())
    text = set_values(text, {("deck", "name"): name}) if name else text
    return {folder / file: data for file, data in _with_schema(text, files).items()}


def _with_schema(text: str, files: dict[str, bytes]) -> dict[str, bytes]:
    text = _SCHEMA_LINE + re.sub(r"\A#:schema .*\n", "", text)
    return {DECK_FILE: text.encode(), **files, SCHEMA_FILE: schema_text().encode()}


def _template_copy(name: str) -> dict[str, bytes]:
    names = bundled_templates()
    if name not in names:
        hint = did_you_mean(name, names) or f"There are: {', '.join(names)}."
        raise Problem("missing-template", f"there is no bundled template '{name}'", hint)
    return {f"templates/my-{name}.j2": (TEMPLATES / f"{name}.j2").read_bytes()}


def _starting_point(
    folder: Path, source: str | Path | None, options: ReadOptions, findings: Findings
) -> tuple[str, dict[str, bytes]]:
    """The deck file's text, and the files that go with it."""
    if source is None:
        text = _head(folder) + starter_text("cards.toml")
        return text, {RULES_FILE: starter_text("rules.md").encode()}
    if str(source) in bundled_games():
        return _from_game(DECKS / source)
    path = find_deck(source, options.sheet)
    if is_deck_file(path):
        hint = f"Copy its folder instead. --from takes a card list, or one of: {', '.join(bundled_games())}."
        raise Problem("not-a-list", f"{path} is a deck already", hint)
    return _from_list(folder, path, options, findings, str(source).strip() if is_link(source) else None)


def starter_text(name: str) -> str:
    return (_FILES / name).read_text("utf-8")


def _head(folder: Path) -> str:
    words = re.split(r"[-_\s]+", slug_of(folder / DECK_FILE).encode("utf-8", "replace").decode())
    name = " ".join(word[:1].upper() + word[1:] for word in words).strip()
    return set_values(starter_text("head.toml"), {("deck", "name"): name or "My Game"})


def _from_game(game: Path) -> tuple[str, dict[str, bytes]]:
    paths = (path for path in sorted(game.rglob("*")) if path.is_file())
    files = {
        path.relative_to(game).as_posix(): path for path in paths if not path.name.endswith(".marks.json")
    }
    kept = {name: path.read_bytes() for name, path in files.items() if not name.startswith(("output/", "."))}
    return decode(kept.pop(DECK_FILE), game / DECK_FILE).text, kept


def _imported(
    folder: Path, path: Path, options: ReadOptions, findings: Findings
) -> tuple[str, dict[str, bytes]]:
    """A deck that holds the cards itself, for a list that is more than a table."""
    deck, texts, copies = plan_import(path, folder, options)
    findings.extend(deck.findings)
    findings.notice("list-copied", f"the cards are now in {folder / DECK_FILE}: edit them there")
    text = texts.pop(folder / DECK_FILE)
    files = {target: file.read_bytes() for target, file in copies.items()}
    files |= {target: content.encode() for target, content in texts.items()}
    return text, {target.relative_to(folder).as_posix(): data for target, data in files.items()}


def _from_list(
    folder: Path, path: Path, options: ReadOptions, findings: Findings, link: str | None
) -> tuple[str, dict[str, bytes]]:
    """A deck whose cards stay in the list. The list and its pictures are copied in, unless they are there."""
    deck = load_deck(path, options)
    renderer = FaceRenderer(deck, Findings())
    for card in deck.cards:
        renderer.front(card)
        renderer.back(card)
    home = Path(os.path.realpath(deck.root.folder))
    used = {Path(os.path.realpath(file)) for file in (*deck.files, *renderer.files) if file.is_file()}
    list_file = Path(os.path.realpath(path))
    if not link and (path.is_dir() or deck.rules or list_file.parent != home):
        return _imported(folder, path, options, findings)
    findings.extend(map(as_source_keys, deck.findings))
    files = {RULES_FILE: starter_text("list-rules.md").encode()} if not (folder / RULES_FILE).exists() else {}
    if home != Path(os.path.realpath(folder)):
        inside = sorted(
            file for file in used if file.is_relative_to(home) and not (link and file == list_file)
        )
        files |= {file.relative_to(home).as_posix(): file.read_bytes() for file in inside}
    if link:
        files[parse_link(link, options.sheet).copy_name] = path.read_bytes()
        findings.notice(
            "list-copied", "the cards stay in the Google Sheet: after an edit, run `printkit refresh`"
        )
    elif home != Path(os.path.realpath(folder)):
        findings.notice(
            "list-copied", f"the cards are now in the copy, {folder / list_file.name}: edit that one"
        )
    settings: dict[str, object] = {
        "sheet": options.sheet,
        "encoding": options.encoding,
        "map": dict(options.columns),
    }
    settings |= {"show": list(options.show), "hide": list(options.hide)}
    lines = [
        "",
        "# Each row of this list is a card. [[card]] tables can stand beside it.",
        "[[source]]",
        f"file = {toml_value(link or list_file.name)}",
        *(f"{key} = {toml_value(value)}" for key, value in settings.items() if value),
        f"markup = {toml_value(options.markup):21}# true reads **bold**, [[Card]] and {{icon:heart}}",
    ]
    # A colour given to a type would beat those of a colour column.
    for kind in () if deck.has_color_field else deck.types.values():
        lines += ["", f"[types.{toml_key(kind.name)}]", f'color = "{kind.color}"']
    head = set_values(_head(folder), {("deck", "players"): deck.players or None})
    for key in ("template", "back"):
        if len(looks := {getattr(card, key) for card in deck.cards}) == 1 and (look := looks.pop()):
            head = set_values(head, {("deck", key): look})
    return head + "\n".join(lines) + "\n", files
