"""Recognises a card list, and hands it to its reader."""

from pathlib import Path

from printkit.base.findings import Findings
from printkit.base.sources import CardList, ReadOptions
from printkit.readers.decoding import encoding_name, read_list_text
from printkit.readers.delimited import read_delimited
from printkit.readers.entries import card_list
from printkit.readers.table_cards import read_cards


def is_list(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".txt")


def read_list(path: Path, options: ReadOptions, findings: Findings) -> CardList:
    decoded = read_list_text(path, options.encoding, findings)
    cards = read_cards(
        read_delimited(path, decoded.text, encoding_name(decoded), findings), options, findings
    )
    result = card_list(path, cards.entries, markup=options.markup)
    result.data["fields"] = cards.fields
    return result
