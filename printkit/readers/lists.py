"""Recognises a card list, and hands it to its reader. Each is imported only when it is needed."""

import re
from pathlib import Path

from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Findings, Problem
from printkit.base.positions import Position
from printkit.base.sources import CardList, ReadOptions

_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xltx", ".xls", ".xlsb", ".ods", ".ots", ".numbers")
_OTHERS = (".txt", ".dek", ".wiki", ".wikitext", ".mediawiki")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_PRINTED_MARKS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff")
_WEB_PAGE = re.compile(r"\s*<(?:!doctype|html|\?xml|table)\b", re.IGNORECASE)
# Cut at their commas and line ends, these would give cards of nonsense.
_OTHER_FORMATS = {
    "JSON": re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*(?:\[\s*)?"[^"\n]*"\s*,'),
    "YAML": re.compile(r"(?:(?:---|#.*|\w+:| *)\n){0,20} *- +\w+: .*\n +\w+:"),
    "TOML": re.compile(r"(?:(?:#.*|\w+ *=.*| *)\n){0,20}\[\[?(?:deck|card)\]"),
    "XML": re.compile(r"\s*<\w+(?: [^<>\n]*)?>\s*<\w+[ >/]"),
    "RTF": re.compile(r"\{\\rtf"),
}
_LANGUAGES = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".jsonc"), "JSON"),
    **dict.fromkeys((".yaml", ".yml"), "YAML"),
    **dict.fromkeys((".md", ".markdown"), "Markdown"),
    ".xml": "XML",
}
_MARKDOWN_BLOCK = re.compile(r"^ {0,3}(?:#{1,6} |[-*+] |\d+[.)] |\*\*|\|? *:?-+:? *\||===)", re.MULTILINE)


def is_list(path: Path) -> bool:
    """Whether `path` is a file, or a folder without a deck.toml, that `read_list` is meant for."""
    if not path.is_dir():
        return path.suffix.lower() in (*_TABLES, *_OTHERS, *_LANGUAGES, ".pdf")
    if (path / "deck.toml").exists():
        return False
    from printkit.readers.image_folder import pictures_in
    from printkit.readers.lackey import is_plugin

    return is_plugin(path) or bool(pictures_in(path))


def read_list(path: Path, options: ReadOptions, findings: Findings) -> CardList:
    """Read a spreadsheet, JSON, YAML, Markdown, a Lackey list, a wiki page, a PDF or a folder of pictures.

    How it was read, and each doubt, goes to `findings`. Raises a Problem if nothing can be read.
    """
    from printkit.readers import lackey

    if path.is_dir() and not lackey.is_plugin(path):
        from printkit.readers.image_folder import read_image_folder

        _mention_unused(path, findings, map=options.columns, sheet=options.sheet, encoding=options.encoding)
        return read_image_folder(path, findings)
    if path.is_dir() or path.suffix.lower() == ".dek" or path.name.lower() == lackey.PLUGIN_FILE:
        return lackey.read_plugin(path, options, findings)
    if path.suffix.lower() == ".pdf":
        from printkit.readers.pdf_cards import read_pdf_cards

        _mention_unused(path, findings, sheet=options.sheet, encoding=options.encoding)
        return read_pdf_cards(path, options.columns, findings)
    data = read_bytes(path)
    if data.startswith(_WORKBOOK_MARKS) or (path.suffix.lower() in (".xlsx", ".ods") and b"\n" not in data):
        from printkit.readers.tables.table_cards import grids_as_list
        from printkit.readers.workbooks.workbook import read_workbook

        return grids_as_list(read_workbook(path, data, options.sheet, findings), options, findings)
    if data.startswith(_PRINTED_MARKS):
        hint = "To print finished cards, name a folder of their pictures, or a file that ends in .pdf."
        raise Problem(
            "not-a-list", f"{path.name} is a PDF or a picture, not a card list", hint, Position(path)
        )
    return _read_text(path, data, options, findings)


def _read_text(path: Path, data: bytes, options: ReadOptions, findings: Findings) -> CardList:
    from printkit.readers import lackey
    from printkit.readers.decoding import decode_list, encoding_name
    from printkit.readers.tables.delimited import read_delimited
    from printkit.readers.tables.header import has_known_header
    from printkit.readers.tables.table_cards import grids_as_list

    decoded = decode_list(path, data, options.encoding, findings)
    text, is_table = decoded.text, path.suffix.lower() in _TABLES
    language = _language(path, text)
    if language in ("JSON", "YAML", "Markdown") and not re.match(
        r"\s*<(?:!doctype|html)", text, re.IGNORECASE
    ):
        from printkit.readers.records.read import read_records

        return read_records(path, text, language, options, findings)
    _mention_unused(path, findings, sheet=options.sheet)
    if _WEB_PAGE.match(text):
        hint = "Download the list itself, as CSV or XLSX; from a wiki, copy the page's text or its source."
        raise Problem("not-a-list", f"{path.name} is a web page, not a card list", hint, Position(path))
    if lackey.is_card_data(text):
        return lackey.read_card_data(path, options, findings)
    if not is_table and (page := _read_wiki(path, text, options, findings)):
        _mention_unused(path, findings, map=options.columns)
        return page
    _refuse_other_formats(path, language)
    grid = read_delimited(path, text, encoding_name(decoded), findings)
    is_prose = grid.form.endswith("one column") and any(len(row.cells[0]) > 300 for row in grid.rows)
    if is_prose and not is_table and not options.columns and not has_known_header(grid):
        hint = "Use a table with a header row, or a Dvorak wiki page. For a card per line, add --map text=A."
        raise Problem("not-a-list", f"{path.name} reads as prose, not as a card list", hint, Position(path))
    return grids_as_list([grid], options, findings)


def _language(path: Path, text: str) -> str | None:
    """What a text is written in, if it is no table: by the file's ending, else by its start."""
    by_content = (name for name, start in _OTHER_FORMATS.items() if start.match(text))
    name = _LANGUAGES.get(path.suffix.lower()) or next(by_content, None)
    return None if name == "Markdown" and not _MARKDOWN_BLOCK.search(text) else name


def _refuse_other_formats(path: Path, name: str | None) -> None:
    if name:
        hint = (
            "A deck file's name ends in .toml: rename it."
            if name == "TOML"
            else "Save the cards as CSV or XLSX, with a header row and a row for each card."
        )
        raise Problem("not-a-list", f"{path.name} is {name}, not a card list", hint, Position(path))


def _read_wiki(path: Path, text: str, options: ReadOptions, findings: Findings) -> CardList | None:
    from printkit.readers.wiki.page import is_wiki_page, read_wiki_page
    from printkit.readers.wiki.source import is_wiki_source, read_wiki_source

    if is_wiki_source(text):
        return read_wiki_source(path, text, findings)
    return read_wiki_page(path, text, options.markup, findings) if is_wiki_page(text) else None


def _mention_unused(path: Path, findings: Findings, **settings: object) -> None:
    for name, value in settings.items():
        if value:
            message = f"--{name} has no meaning for {path.name}, and was not used"
            findings.warning("unused-option", message, Position(path))
