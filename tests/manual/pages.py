"""The manual's pages, and their code blocks."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

PROJECT = Path(__file__).resolve().parents[2]
PAGES = {
    path.relative_to(PROJECT).as_posix().removeprefix("docs/"): path
    for path in (PROJECT / "README.md", PROJECT / "CREDITS.md", *sorted(PROJECT.glob("docs/**/*.md")))
}


def text_of(name):
    return PAGES[name].read_text("utf-8")


def tokens_of(text):
    """The blocks of a page, each followed by what is inside it."""
    parsed = MarkdownIt("commonmark").enable("table").parse(text)
    return [token for block in parsed for token in (block, *(block.children or ()))]


def blocks_of(name, *languages):
    fences = (token for token in tokens_of(text_of(name)) if token.type == "fence")
    return [fence.content for fence in fences if fence.info in languages]


def anchors_of(text):
    """As GitHub makes them."""
    tokens = tokens_of(text)
    headings = (
        tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
