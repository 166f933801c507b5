from dataclasses import dataclass

import openpyxl
import pytest

from printkit.base.findings import Findings
from printkit.base.sources import CardList, ReadOptions
from printkit.readers.lists import read_list


@dataclass
class Reading:
    list: CardList
    findings: Findings

    @property
    def cards(self):
        return self.list.data["card"]

    @property
    def warnings(self):
        return [finding for finding in self.findings if finding.severity != "notice"]

    @property
    def codes(self):
        return [finding.code for finding in self.warnings]

    @property
    def said(self):
        return "\n".join(f"{finding.message} {finding.hint or ''}" for finding in self.findings)

    def each(self, key):
        return [card.get("fields", {}).get(key) if key not in card else card[key] for card in self.cards]


@pytest.fixture
def read(write):
    """Read a path, or a list with this content."""

    def read_content(content, name="cards.csv", **options):
        findings = Findings()
        path = write(name, content) if isinstance(content, str | bytes) else content
        return Reading(read_list(path, ReadOptions(**options), findings), findings)

    return read_content


@pytest.fixture
def workbook(tmp_path):
    """Save sheets of rows as an XLSX file, after `change` has had its way with the book."""

    def save(change=None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if change:
            change(book)
        book.save(tmp_path / "cards.xlsx")
        return tmp_path / "cards.xlsx"

    return save
