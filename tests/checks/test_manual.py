import re
import tomllib
from pathlib import Path
from textwrap import dedent

import pytest

from docs import findings
from printkit.analysis.checks import rules
from printkit.analysis.checks.catalogue import PAGES, RULES, explain
from printkit.analysis.checks.rules.requirement import REQUIREMENT
from printkit.analysis.checks.run import check_deck

GUIDE = findings.FILE.with_name("checks.md").read_text(encoding="utf-8")


def test_the_reference_is_current_and_has_the_pages_that_explain_prints():
    written = findings.FILE.read_text(encoding="utf-8")
    assert written == findings.reference(), "Run: python -m docs.findings"
    assert all(explain(page.code) in written for page in PAGES)


def test_every_check_has_a_page():
    assert {rule.CODE for rule in RULES} <= {page.code for page in PAGES}
    files = [
        path for path in Path(rules.__file__).parent.glob("*/*.py") if "\nCODE = " in path.read_text("utf-8")
    ]
    assert {path.stem for path in files} == {Path(rule.__file__).stem for rule in RULES}


@pytest.mark.parametrize("page", [page for page in PAGES if page.example], ids=lambda page: page.code)
def test_each_example_gets_its_finding_and_no_other(make_deck, page):
    deck = make_deck(rules=dedent(page.rules) or None, more=dedent(page.example))
    assert {f.code for f in check_deck(deck).findings if f.severity != "notice"} == {page.code}


def test_the_guides_examples_hold(make_deck):
    blocks = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
    assert len(blocks) == 2
    for block in blocks:
        assert check_deck(make_deck(more=block), draw=False).findings == ()
    assert {key for table in tomllib.loads(blocks[1])["require"] for key in table} == set(REQUIREMENT.keys)
    assert all(f"| `{key}` |" in GUIDE for key in REQUIREMENT.keys)
