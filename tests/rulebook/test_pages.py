import io
import itertools
import random
import re
from collections import Counter

import pdfplumber
import pypdf
import pytest
from PIL import Image

from printkit.base.units import MM, PAPERS
from printkit.scene.items import Picture
from printkit.scene.walk import leaves

PROSE = "Rats run along the quay and hide among the barrels until the watch has gone. "


def directive(name, body=""):
    return f"```printkit {name}\n{body}\n```\n"


class RandomMarkdown:
    """Any mix of blocks, with no word twice. Words that may be printed again start with h or t, not w."""

    def __init__(self, seed):
        self.rng, self.numbers, self.used = random.Random(seed), itertools.count(), []

    def words(self, most, letter="w"):
        words = [f"{letter}{next(self.numbers)}" for _ in range(self.rng.randint(1, most))]
        self.used += words
        return " ".join(
            self.rng.choice(["{}"] * 9 + ["*{}*", "**{}**", "`{}`"]).format(word) for word in words
        )

    def blocks(self, count, depth=0):
        return "\n\n".join(self.block(depth) for _ in range(count))

    def block(self, depth):
        rng = self.rng
        kind = rng.choice(
            ["text", "text", "section", "table", "code", "figure"] + ["list", "box"] * (depth < 3)
        )
        if kind == "section":
            return f"{'#' * rng.randint(2, 5)} {self.words(9, 'h')}\n\n{self.block(depth)}"
        if kind == "table":
            columns = rng.randint(1, 3)
            most = rng.choice([2, 2, 12, 250])
            rows = [[self.words(2, "t") for _ in range(columns)], ["-"] * columns]
            rows += [
                [self.words(most, "w" if i else "t") for i in range(columns)]
                for _ in range(rng.randint(1, 2 + 40 // most))
            ]
            return "\n".join(f"|{'|'.join(row)}|" for row in rows)
        if kind == "code":
            return "~~~\n" + "\n".join(self.words(12) for _ in range(rng.randint(1, 20))) + "\n~~~"
        if kind == "figure":
            body = f'columns = 2\nrows = {rng.randint(1, 9)}\ncaption = "{self.words(9)}"'
            body += f'\ntext = "{self.words(200)}"'
            return directive("diagram", body).strip()
        if kind == "list":
            marker = rng.choice(["-  ", "7. "])
            return "\n".join(marker + self.blocks(2, depth + 1).replace("\n", "\n   ") for _ in range(2))
        if kind == "box":
            return rng.choice(["> ", "> [!NOTE]\n> \n> "]) + self.blocks(3, depth + 1).replace("\n", "\n> ")
        return self.words(rng.choice([5, 60, 300]))


@pytest.mark.parametrize("seed", range(12))
def test_any_markdown_prints_whole_inside_the_margins(typeset, seed):
    markdown = RandomMarkdown(seed)
    book = typeset(markdown.blocks(12), paper=["a4", "letter", "a5"][seed % 3])
    printed = Counter(re.findall(r"[wht]\d+", book.body))
    assert set(printed) == set(markdown.used)
    assert all(count == 1 for word, count in printed.items() if word[0] == "w")
    for index, page in enumerate(book.pages[1:], 1):
        runs = sorted(
            (run for run in book.texts(index) if re.search(r"[wht]\d", run[0])), key=lambda run: run[1].y
        )
        for _, box in runs:
            assert box.x > 7 * MM and box.right < page.size.width - 7 * MM
            assert box.y > 7 * MM and box.bottom < page.size.height - 12 * MM
        for (_, upper), (_, lower) in itertools.combinations(runs, 2):
            assert lower.y >= upper.bottom or lower.x >= upper.right - 0.1 or upper.x >= lower.right - 0.1


@pytest.mark.parametrize(
    "follower", [PROSE * 3, "| Head |\n|-|\n| Rats |", "> [!NOTE]\n> Rats", directive("glossary")]
)
def test_a_heading_is_never_left_at_the_foot(typeset, follower):
    pages = set()
    for lines in range(20, 32):
        book = typeset("Line\n\n" * lines + f"### Scoring\n\n{follower}")
        (page,) = [index for index in range(len(book.pages)) if "Scoring" in book.text(index)]
        assert re.search("Rats|Aboard", book.text(page).replace("Harbour Rats", ""))
        pages.add(page)
    assert pages == {1, 2}


def test_a_long_table_repeats_its_header(typeset):
    book = typeset("| Roll | Result |\n|-:|-|\n" + "".join(f"| {n} | r{n} |\n" for n in range(90)))
    assert len(book.pages) > 3
    assert all(book.text(index).startswith("Roll Result") for index in range(1, len(book.pages)))
    assert re.findall(r"r(\d+)", book.body) == [str(n) for n in range(90)]


def test_a_wide_table_goes_on_below_with_whole_words(typeset):
    names = [f"column{n}" for n in range(30)]
    book = typeset(f"|{'|'.join(names)}|\n{'|-' * 30}|\n{'|x' * 30}|")
    assert set(re.findall(r"column\d+", book.body)) == set(names)
    assert book.body.count("column0") > 1


@pytest.mark.parametrize(
    "rules", [">" * 90 + " bottom", "- " * 45 + "bottom", "> [!NOTE] " + "long " * 900 + "bottom"]
)
def test_extremes_stay_on_the_page(typeset, rules):
    book = typeset(rules)
    last = len(book.pages) - 1
    (box,) = [box for text, box in book.texts(last) if text.endswith("bottom")]
    assert box.right < book.pages[last].size.width - 10 * MM
    assert box.bottom < book.pages[last].size.height - 15 * MM


def test_contents_bookmarks_links_and_page_numbers_agree(typeset):
    names = ["Setup", "Turns", "Fights", "Loot", "Scoring", "Variants", "Credits"]
    rules = "# Rat Rules\n\nSee [the score](#scoring).\n\n" + "".join(
        f"## {name}\n\n{PROSE * 24}\n\n" for name in names
    )
    data = typeset(rules).pdf()
    reader = pypdf.PdfReader(data)
    with pdfplumber.open(data) as pdf:
        texts = [page.extract_text().replace("\u00a0", " ") for page in pdf.pages]
        assert (pdf.pages[0].width, pdf.pages[0].height) == pytest.approx((148.5 * MM, 210 * MM), abs=0.01)
    numbers = {mark.title: reader.get_destination_page_number(mark) + 1 for mark in reader.outline[1:]}
    assert list(numbers) == names
    assert "Rat Rules" in texts[0] and "Harbour Rats" in texts[0]
    for name, number in numbers.items():
        assert name in texts[number - 1].splitlines()
        assert f"{name} {number}" in texts[1]
    assert f"the score (page {numbers['Scoring']})" in texts[1]
    links = [
        reader.get_page_number(link.get_object()["/Dest"][0].get_object()) + 1
        for link in reader.pages[1]["/Annots"]
    ]
    assert links == list(numbers.values())
    assert all(str(number) in text.splitlines()[-1].split() for number, text in enumerate(texts[1:], 2))


def test_a_page_break_starts_one_new_page(typeset):
    book = typeset(
        directive("page-break") + "One\n" + directive("page-break") * 2 + "Two\n" + directive("page-break")
    )
    assert [book.text(index).split()[0] for index in range(1, len(book.pages))] == ["One", "Two"]


def test_the_lists_follow_the_deck(typeset):
    rules = (
        directive("components")
        + directive("glossary")
        + directive("reference", 'pictures = false\nfields = ["cost"]')
    )
    body = typeset(rules).body
    for words in (
        "Cards: 6",
        "4 × Rat",
        "Stowaway ×3, Captain",
        "7 × Cheese counter",
        "a six-sided die",
        "Hide below.",
    ):
        assert words in body
    assert "Shelved" not in body
    assert "Cost 4" in body
    assert body.index("On the ship.") < body.index("One space away.")
    assert "10 × Rat" in typeset(rules, edit=("count = 3", "count = 9")).body


def test_a_picture_follows_its_card(typeset):
    rules = directive("cards", 'cards = ["Stowaway", "?Captain"]')
    assert "Hide below." in typeset(rules).body
    changed = typeset(rules, edit=("Hide below.", "Run aloft.")).body
    assert "Run aloft." in changed and "Captain" not in changed


@pytest.mark.parametrize(("first_row", "downwards"), [("top", True), ("bottom", False)])
def test_cells_lie_under_their_labels(typeset, first_row, downwards):
    body = f'columns = 3\nrows = 3\nlabels = true\nfirst_row = "{first_row}"\nplace.c1.text = "X"'
    book = typeset(directive("diagram", body))
    cell, column, row = book.box("X"), book.box("c"), book.box("1")
    assert cell.x + cell.width / 2 == pytest.approx(column.x + column.width / 2, abs=0.5)
    assert cell.y + cell.height / 2 == pytest.approx(row.y + row.height / 2, abs=1)
    assert (book.box("3").y > row.y) == downwards


def test_narrow_figures_share_a_row(typeset):
    def captions(width):
        book = typeset(
            "".join(
                directive("diagram", f'columns = 3\nrows = 1\nwidth = "{width}"\ncaption = "{c}"')
                for c in "AB"
            )
        )
        return book.box("A").y, book.box("B").y

    assert len(set(captions("50%"))) == 1
    assert len(set(captions("51%"))) == 2


def test_a_label_for_a_missing_part_is_an_error(typeset):
    book = typeset(
        directive("parts", 'card = "Stowaway"\n[labels]\nnmae = "Its name"'), expect=["unknown-part"]
    )
    (finding,) = book.findings
    assert (finding.position.line, finding.hint) == (4, "Did you mean 'name'?")


def png(width, height):
    data = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(data, "png")
    return data.getvalue()


@pytest.mark.parametrize("pixels", [(3000, 1000), (200, 4000), (61, 47), (47, 61)])
def test_an_image_keeps_its_shape_and_stays_sharp(typeset, write, pixels):
    write("art/the map.png", png(*pixels))
    book = typeset("Before\n\n![The quay](art/the%20map.png)\n\nafter")
    ((picture, at),) = [(item, at) for item, at in leaves(book.pages[1].items) if isinstance(item, Picture)]
    box = at.bounds_of(picture.rect)
    assert box.width / box.height == pytest.approx(pixels[0] / pixels[1])
    assert box.right < 140 * MM
    assert book.box("Before").bottom < box.y < box.bottom < book.box("The quay").y < book.box("after").y


def test_images_that_cannot_print_are_reported(typeset):
    typeset("![x](gone.png)", expect=["missing-art"])
    typeset("![x](../secret.png)", expect=["outside-root"])


def test_every_paper_takes_a_rulebook(typeset):
    rules = (
        "## Play\n" + directive("components") + directive("parts", 'card = "Whistle"\nlabels.name = "Name"')
    )
    for name, (width, height) in PAPERS.items():
        assert {page.size for page in typeset(rules, paper=name).pages} == {(height / 2, width)}


def test_added_words_are_in_the_decks_language(typeset):
    book = typeset("## Eins\n## Zwei\nText", edit=("[deck]", '[deck]\nlanguage = "de-AT"'))
    assert "Spielregeln" in book.text(0) and "Inhalt" in book.text(1)


def test_a_figure_stays_on_one_page_with_its_text_and_piles(typeset):
    body = 'columns = 2\nrows = 3\ntext = "Beside"\npiles.Hand = [{ text = "Held" }]\nplace.a1.text = "Top"'
    for lines in range(8, 30, 3):
        book = typeset("Line\n\n" * lines + directive("diagram", body))
        assert {"Beside", "Hand", "Held", "Top"} <= set(book.text(-1).split())


def test_a_steps_view_shows_only_its_block(typeset):
    cells = 'place = { a1.text = "Far", c3.text = "Near" }'
    book = typeset(
        directive("diagram", f'columns = 3\nrows = 3\n[[step]]\nshow = true\nview = "b2:c3"\n{cells}')
    )
    assert "Near" in book.body and "Far" not in book.body


def test_a_step_may_have_a_width_of_its_own(typeset):
    def span(width):
        body = 'width = "50%"\ncolumns = 2\nrows = 1\n[[step]]\nshow = true\n'
        book = typeset(directive("diagram", f'{body}place = {{ a1.text = "A", b1.text = "B" }}\n{width}'))
        return book.box("B").x - book.box("A").x

    assert span('width = "25%"') == pytest.approx(span("") / 2, rel=0.15)


def test_a_right_to_left_list_has_its_bullets_on_the_right(typeset):
    book = typeset("- שלום\n\nText")
    assert book.box("•").x > book.box("שלום").right > book.pages[1].size.width / 2


def test_the_cover_names_the_game_once(typeset):
    name = "Harbour Rats: The Long Voyage Home"
    assert typeset(f"# {name}\nText", edit=("Harbour Rats", name)).text(0).count("Voyage") == 1


def test_a_short_table_is_never_split(typeset):
    for paragraphs in range(18, 36):
        book = typeset("Filler.\n\n" * paragraphs + "| Roll | Result |\n|-|-|\n| 1 | first |\n| 2 | second |")
        assert all(("first" in book.text(n)) == ("second" in book.text(n)) for n in range(len(book.pages)))


def test_a_heading_and_its_one_line_stay_with_their_list(typeset):
    for paragraphs in range(18, 34):
        book = typeset("Filler.\n\n" * paragraphs + "## Steps\n\nDo these.\n\n1. first\n2. second")
        assert all(("Do these" in book.text(n)) == ("first" in book.text(n)) for n in range(len(book.pages)))


def test_cards_without_the_grouping_field_are_named_even_without_names(typeset):
    book = typeset('```printkit components\nby = "flavor"\nnames = false\n```')
    assert "Stowaway ×3, Captain, Whistle ×2" in book.body


def test_what_cannot_fit_the_back_page_ends_the_book(typeset):
    lines = "\n\n".join(f"Reminder {number}." for number in range(120))
    book = typeset(f"## Play\n\nGo.\n\n```printkit back-page\n```\n\n{lines}", expect=["back-page-too-long"])
    assert "Reminder" not in book.text(1) and "Reminder 119." in book.text(-1)
    assert all(f"Reminder {number}." in book.body for number in range(120))


@pytest.mark.parametrize("lines_before", range(4))
def test_a_step_stays_with_the_first_of_its_parts(typeset, lines_before):
    steps = "".join(f"1. **Step{n}x**\n   - Part{n}x\n   - More\n" for n in range(60))
    book = typeset("Words.\n\n" * lines_before + steps)
    for page in map(book.text, range(len(book.pages))):
        assert all((f"Step{n}x" in page) == (f"Part{n}x" in page) for n in range(60))
