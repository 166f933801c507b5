import pytest


def printed(book):
    return [str(passage.text) for passage in book.passages]


@pytest.mark.parametrize(
    "typed", ["type=Rats", "type=Tool|Rats", "type!=Rats", "cost>1,type=Rats", "type~Rats"]
)
def test_a_value_that_no_card_has_is_named_with_the_nearest(parse, typed):
    _, [finding] = parse(f"Deal.\n\nShuffle {{count:{typed}}} cards.")
    assert (finding.code, finding.severity, finding.position.line) == ("no-match", "warning", 3)
    assert finding.hint == "Did you mean 'Rat'?"


def test_a_directives_filter_is_doubted_too(parse):
    _, [finding] = parse('```printkit reference\nwhere = "type=Tool|Rats"\n```')
    assert (finding.code, finding.position.line) == ("no-match", 2)


def test_values_that_cards_have_may_add_up_to_none(parse):
    book, findings = parse("{count:type=tool,cost=2.0} and {count:cost>9}")
    assert (printed(book), findings) == (["0 and 0"], [])


def test_a_filters_bar_does_not_split_a_cell(parse):
    book, findings = parse("| A | B |\n|---|---|\n| {count:type=Rat|Tool} | {count:type=Rat\\|Tool} |")
    assert (printed(book), findings) == (["A", "B", "6", "6"], [])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("One.\n<!-- TODO {nothing} -->\n\nTwo.", ["One.", "Two."]),
        ("One.\n<!--\n## Old\n\n[[Gone]]\n-->\nTwo.", ["One.", "Two."]),
        ("One <!-- or\nso --> two <!-- x -->\nthree", ["One two three"]),
        ("<!-- a --> One", ["One"]),
        ("- One\n  <!-- a -->\n- Two", ["One", "Two"]),
        ("| A <!-- a|b --> |\n|---|\n| B |", ["A", "B"]),
        ("`<!-- a -->` \\<!-- b -->", ["<!-- a --> <!-- b -->"]),
    ],
)
def test_comments_are_left_out(parse, typed, expected):
    book, findings = parse(typed)
    assert ([text.strip() for text in printed(book)], findings) == (expected, [])


@pytest.mark.parametrize("typed", ["##Scoring", "#Scoring", "<!-- a", "a[^1]"])
def test_markup_that_is_not_read_is_printed_with_a_warning(parse, typed):
    book, [finding] = parse(f"Deal.\n{typed}")
    assert (printed(book), finding.code, finding.position.line) == ([f"Deal. {typed}"], "stray-markup", 2)


@pytest.mark.parametrize(
    "typed", ["#1 wins", "\\##a", "`<br>`", "Say <your name>", "<a card>", "a #tag", "~5"]
)
def test_plain_signs_are_no_markup(parse, typed):
    assert parse(typed)[1] == []
