"""A rulebook written for GitHub prints as GitHub shows it."""

import random
import re

import pytest
from PIL import Image

from printkit.layout.rulebook.reading import document as doc
from printkit.scene.items import Picture, Shape
from printkit.scene.walk import leaves


def printed(book):
    return [str(passage.text) for passage in book.passages]


def pictures(book):
    drawn = (leaf for page in book.pages[1:] for leaf in leaves(page.items))
    return [at.bounds_of(item.rect) for item, at in drawn if isinstance(item, Picture)]


@pytest.fixture
def art(tmp_path):
    for name, size in {"gem": (256, 256), "dot": (24, 24), "map": (1500, 1000), "tile": (300, 420)}.items():
        Image.new("RGB", size, "teal").save(tmp_path / f"{name}.png")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("One<br>two<BR/> three", ["One\ntwo\nthree"]),
        ("<div>\nOne &amp; **two**\n</div>", ["One & two"]),
        ("<div>\n- One\n- Two\n</div>", ["One", "Two"]),
        ("<div>\n\n    <p>One</p>\n\n</div>", ["One"]),
        ("<p>One<p>Two", ["One", "Two"]),
        ("Say <your name> or <a card>", ["Say <your name> or <a card>"]),
        ('<a href="https://example.org">Site</a>', ["Site (https://example.org)"]),
        ("Roll :game_die: at 1:2:3 or :no_such:", ["Roll 🎲 at 1:2:3 or :no_such:"]),
        ("---\nlayout: page\ntags:\n  - a\n---\nOne", ["One"]),
        ("---\nNot settings.\n\n---\nOne", ["Not settings.", "One"]),
        ("One\n{: .note}\n\n[TOC]\n\n* toc\n{:toc}", ["One"]),
        ("**Players:** 2\n**Age:** 8", ["Players: 2\nAge: 8"]),
        (
            "Lines that are\nwrapped stay one.\n**Really** so.",
            ["Lines that are wrapped stay one. Really so."],
        ),
        ("## A\n\nOne\n\n[Back to top](#top)", ["A", "One"]),
        ("| A |\n|---|\n| <ul><li>B<li>C</ul> |", ["A", "B", "C"]),
    ],
)
def test_what_is_printed(parse, typed, expected):
    book, findings = parse(typed)
    assert (printed(book), findings) == (expected, [])


def test_styles(parse):
    book, _ = parse('<b>b</b><i>i</i>~~s~~<u>u</u><sup>up</sup><sub>down</sub><font color="red">r</font>.')
    span = {span.text: span for span in book.passages[0].text.spans}
    assert span["b"].bold and span["i"].italic and not span["i"].bold
    assert (span["s"].line, span["u"].line, span["."].line) == ("through", "under", "")
    assert span["up"].rise > 0 > span["down"].rise
    assert span["r"].color and not span["."].color


def test_struck_raised_and_centred_text_is_drawn_so(typeset):
    book = typeset("Deal ~~four~~ five<sup>th</sup>\n\n<center>Middle</center>")
    struck, page = book.box("four"), book.pages[1]
    (line,) = [
        at.bounds_of(item.outline.bounds) for item, at in leaves(page.items) if isinstance(item, Shape)
    ]
    assert struck.y < line.y < struck.bottom and line.width == pytest.approx(struck.width)
    assert book.box("th").bottom < book.box("five").bottom - 2
    assert book.box("Middle").x + book.box("Middle").width / 2 == pytest.approx(page.size.width / 2)


def test_blocks(parse):
    book, findings = parse(
        "<h2>Play</h2>\n\n<details>\n<summary>Why</summary>\n\nBecause.\n\n</details>\n\n"
        '<ol start="3"><li>One</li><li>Two</li></ol>\n\n<pre>\n a  <b>b</b>\n\n c\n</pre>\n\n'
        "- [x] Done\n- [ ] Open\n- Plain\n\n##Tight"
    )
    heading, box, numbered, code, tasks, tight = book.blocks
    assert (heading.anchor, box.title.text, box.blocks[0].passage.text) == ("play", "Why", "Because.")
    assert (numbered.start, len(numbered.items), code.text) == (3, 2, " a  b\n\n c")
    assert (tasks.ticks, tasks.items[0][0].passage.text) == ({0: True, 1: False}, "Done")
    assert (tight.level, findings) == (2, [])


def test_a_table_keeps_its_cells_under_their_headings(parse):
    book, _ = parse("<table><tr><th>A<th>B<th>C<tr><td rowspan=2>1<td colspan=2>2<tr><td>3<td>4</table>")
    cells = [["".join(block.passage.text for block in cell) for cell in row] for row in book.blocks[0].rows]
    assert cells == [["A", "B", "C"], ["1", "2", ""], ["", "3", "4"]]


def test_footnotes_are_numbered_by_their_marks(parse):
    book, findings = parse("[^b]: Bee.\n[^a]: Ay.\n[^c]: Unused.\n\nOne[^a] two[^b] three[^a]")
    assert (printed(book), findings) == (["One1 two2 three1", "Ay.", "Bee.", "Unused."], [])


def test_scripts_are_left_out_and_named(parse):
    book, findings = parse('<script>\n\nalert(1)\n</script>\n\nOne <iframe src="x">y</iframe>')
    assert printed(book) == ["One"]
    assert [(f.code, f.severity, f.position.line) for f in findings] == [
        ("html-left-out", "notice", 1),
        ("html-left-out", "warning", 6),
    ]


def test_front_matter_fills_the_cover(typeset):
    cover = typeset('---\ntitle: "Bilge"\nauthor: The Crew\nlayout: page\n---\nDeal.').text(0)
    assert "Bilge" in cover and "The Crew" in cover and "page" not in cover


@pytest.mark.parametrize(
    "typed",
    [
        "Pay one ![gem](gem.png) to board.",
        "![dot](dot.png) marks the start.",
        'Pay <img src="map.png" width="24"> now.',
        "## Gems ![gem](gem.png)",
        "| Sign | Means |\n|---|---|\n| ![dot](/dot.png?raw=true) | Start |",
    ],
)
def test_small_pictures_stand_in_the_line(typeset, art, typed):
    (box,) = pictures(typeset(typed))
    assert 7 < box.height < 20


def test_large_pictures_stay_figures_and_take_their_width(typeset, art):
    book = typeset('See ![](map.png) here.\n\n<img src="map.png" width="50%">\n\n![](tile.png) ![](tile.png)')
    whole, half, left, right = pictures(book)
    assert half.width == pytest.approx(whole.width / 2)
    assert left.y == right.y and left.right < right.x


def test_a_picture_from_the_web_prints_its_words(typeset):
    book = typeset("Pay ![gem](https://example.org/gem.png) now.", expect=["missing-art"])
    assert "Pay [gem] now." in book.body


CHAPTERS = "\n\n## Set-up\n\nDeal.\n\n## 2.1 Attack/Defend\n\nGo.\n\n## End\n\nStop."
LINKS = "- [Set-up](#set-up)\n- [Attack](#21-attackdefend)\n- [End](#end)"


@pytest.mark.parametrize(
    "contents",
    [
        f"## Table of Contents\n\n{LINKS}",
        f"**Contents**\n\n{LINKS}",
        LINKS,
        f"<details><summary>Contents</summary>\n\n{LINKS}\n\n</details>",
        "## Contents\n\n1. Set-up\n2. Attack/Defend\n3. End",
        "## Contents\n\n" + LINKS.replace(")", ") explains much"),
    ],
)
def test_contents_are_printed_once(typeset, contents):
    body = typeset(f"# Rats\n\n{contents}{CHAPTERS}").body
    assert (body.count("Set-up"), body.lower().count("contents")) == (2, 1)
    assert ("explains" in body) == ("explains" in contents)


def test_the_contents_of_the_box_and_cross_references_stay(typeset):
    body = typeset(f"## Contents\n\n- 40 cards\n- 2 dice{CHAPTERS}\n\nSee also:\n\n{LINKS}").body
    assert "40 cards" in body and "Attack (page 2)" in body


def test_components_that_have_chapters_are_no_table_of_contents(typeset):
    assert "40 cards" in typeset("## Contents\n\n- 40 cards\n- 2 dice\n\n## Cards\n\nA\n\n## Dice\n\nB").body


def test_an_authors_anchor_leads_to_its_heading(typeset):
    book = typeset('[it](#fight) and [that](#x)\n\n<a name="fight"></a>\n## Combat\n\n## End {#x}')
    assert "it (page 2) and that (page 2)" in book.body


def test_words_lead_back_to_where_they_were_typed(parse):
    book, _ = parse(
        '---\na: b\n---\n<table>\n<tr><td title="oar">oar</td><td>oar</td></tr>\n</table>\n\n'
        "| oar | oar |\n|---|---|\n\n~~oar~~ <b>an</b> oar"
    )
    places = [passage.where("oar") for passage in book.passages]
    assert [(place.line, place.column) for place in places] == [(5, 21), (5, 33), (8, 3), (8, 9), (11, 19)]


def test_no_tangle_of_markup_loses_a_word(typeset):
    tags = "div p table tr td th ul li details summary h2 b br hr center blockquote pre".split()
    marks = [f"<{slash}{tag}>" for tag in tags for slash in ("", "/")]
    marks += ["**", "~~", "|", "\n", "\n\n", "\n- ", "\n> ", "\n- [x] ", "\n    ", "\n## "]
    chance = random.Random(13)
    for _ in range(60):
        typed = "".join(f"{chance.choice(marks)}{chance.choice(marks)} w{n}x " for n in range(14))
        book = typeset(typed)
        words = set(re.findall(r"w\d+x", (book.text(0) + book.body).replace(" ", "")))
        assert len(words) == 14, typed


def test_deep_html_keeps_its_text(parse):
    book, _ = parse("<blockquote><div>" * 2000 + "Deep")
    assert printed(book) == ["Deep"]
    assert isinstance(book.blocks[0], doc.Callout)


@pytest.mark.parametrize(
    ("head", "has_directive", "is_read"),
    [
        ("[deck]", True, True),
        ("format = 1\n[deck]", False, True),
        ("format = 1\n[deck]", True, False),
        ("format = 1\n[deck]\nrules_html = true", True, True),
        ("[deck]\nrules_html = false", False, False),
    ],
)
def test_a_rulebook_written_for_format_1_prints_html_as_typed(typeset, head, has_directive, is_read):
    rules = "<div>\n<b>Deal</b>\n</div>\n\n" + "```printkit glossary\n```" * has_directive
    book = typeset(rules, edit=("[deck]", head), expect=[] if is_read else ["stray-markup"])
    assert book.body.startswith("Deal" if is_read else "<div> <b>Deal</b> </div>")


def test_a_heading_that_is_a_link_gives_itself_that_name(parse):
    book, findings = parse("See [it](#mat).\n\n## [Board layout](#mat)\n\n### Rows\n\nA\n\n## End\n\nB")
    assert book.links == {"mat": "board-layout"} and not list(findings)
    assert sum(bool(passage.page_links) for passage in book.passages) == 1
