import json
import random

import pytest

from printkit.base.findings import Findings, PrintkitError
from printkit.base.markup_writer import escape_markup
from printkit.deck.markup import Resolver

DECK = """
[values]
hand = 5
blank = ""
strike = "**Strike** {card.cost}"
sizes = { small = 1.5 }
[[card]]
name = "Big Crate"
cost = 2
ways = ["up", "*left*"]
fields.size = "huge"
flying = true
"""


@pytest.fixture
def resolve(deck_of):
    deck = deck_of(DECK)
    assert not deck.findings

    def resolved(source):
        findings = Findings()
        return Resolver(deck, findings).text(source, card=deck.cards[0]), [f.code for f in findings]

    return resolved


@pytest.mark.parametrize(
    ("typed", "boxes"),
    [
        ("**a** *b* ***c***", "<b>a</b> <i>b</i> <b><i>c</i></b>"),
        ("**a *b* c**", "<b>a </b><b><i>b</i></b><b> c</b>"),
        ("***a** b*", "<b><i>a</i></b><i> b</i>"),
        ("**a *b***", "<b>a </b><b><i>b</i></b>"),
        ("(*a*), **Squeak:** b", "(<i>a</i>), <b>Squeak:</b> b"),
        ("**Cost:**2", "<b>Cost:</b>2"),
        ("**+1** and *(quietly)*", "<b>+1</b> and <i>(quietly)</i>"),
        ("**-** or **!**", "<b>-</b> or <b>!</b>"),
        ("这是**粗体**字", "这是<b>粗体</b>字"),
        ("**{hand}** [[big crate]] [[big-crate|*crates*]]", "<b>5</b> Big Crate <i>crates</i>"),
        ("{hand}*{card.cost}*{hand}", "5*2*5"),
        ("{strike}, {sizes.small}{blank}", "<b>Strike</b> 2, 1.5"),
        ("{card.ways}; {card.fields.size} {card.flying}", "up, <i>left</i>; huge yes"),
        ("{card.name}{icon:heart}", 'Big Crate<icon name="heart"/>'),
        (r"\*a\* \[[Big Crate]] \{hand} \\ \n", r"*a* [[Big Crate]] {hand} \ \n"),
    ],
)
def test_marks(resolve, typed, boxes):
    text, codes = resolve(typed)
    assert (text.__html__(), codes, text.source) == (boxes, [], typed)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "<b>&amp;</b>",
            "2*3*4",
            "{{ 7*7 }}",
            "{{hand}}",
            "100%",
            "{% if x %}",
            "a * b * c",
            "* one\n* two",
        ),
        *(
            "*/* and */*",
            "(1+2)*3*(4)",
            "**open",
            "cost*\n*on Mondays",
            "[a] [[b",
            "{2}{}",
            "****",
            "_a_ `b` # c",
        ),
    ],
)
def test_all_else_prints_as_typed(resolve, typed):
    text, codes = resolve(typed)
    assert (text, codes) == (typed, [])
    assert not any(span.bold or span.italic for span in text.spans)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("{hnad}", "unknown-value"),
        ("{card.costs}", "unknown-value"),
        ("{icon:hart}", "unknown-icon"),
        ("[[Big Crab|it]]", "broken-reference"),
    ],
)
def test_unknown_names_print_as_typed_and_are_reported(resolve, typed, code):
    assert resolve(typed) == (typed, [code])


def test_each_mistake_is_placed_at_its_own_words(deck_of):
    deck = deck_of('[[card]]\nname = "Crate"\ntext = """\n\\"[[Crat]]\\" and\n[[Crat]]"""')
    assert [(f.position.line, f.position.column, f.position.length, f.hint) for f in deck.findings] == [
        (6, 3, 8, "Did you mean 'Crate'?"),
        (7, 1, 8, "Did you mean 'Crate'?"),
    ]


def test_a_name_that_fits_two_cards_is_an_error_and_their_ids_are_not(faults):
    cards = '[[card]]\nname = "A"\n[[card]]\nname = "a"\ntext = "%s"\n'
    assert faults(cards % "[[A]]") == [("ambiguous-reference", 7)]
    assert faults(cards % "[[a-1]] [[a-2]]") == []


def test_a_value_made_from_itself_is_an_error(faults):
    found = faults('[values]\na = "{b}"\nb = "{a}"\n[[card]]\nname = "A"\ntext = "{card.text}"')
    assert {code for code, _ in found} == {"circular-value"}
    assert ("circular-value", 8) in found


@pytest.mark.parametrize(("leaf", "repeats", "levels"), [("ha", 10, 30), ("", 10, 30), ("x", 1, 150)])
def test_values_cannot_grow_without_bound(deck_of, leaf, repeats, levels):
    values = "".join(f"v{n} = {json.dumps(f'{{v{n + 1}}}' * repeats)}\n" for n in range(levels))
    body = f'[values]\n{values}v{levels} = "{leaf}"\n[[card]]\nname = "A"\ntext = "{{v0}}"'
    if not leaf:
        assert deck_of(body).cards[0].text == ""
        return
    with pytest.raises(PrintkitError, match="the limit is 100"):
        deck_of(body)


def _soups(seed):
    chance = random.Random(seed)
    bits = [*"*** \\\\[]{}|\na1.é字", "**", "[[", "]]", "{hand}", "[[Big Crate]]", "{icon:heart}", "word"]
    return ["".join(chance.choices(bits, k=chance.randrange(14))).strip("\n") for _ in range(2500)]


def test_escaped_text_prints_exactly(resolve):
    for soup in _soups(1):
        text, codes = resolve(escape_markup(soup))
        assert (text, codes) == (soup, [])
        assert not any(span.bold or span.italic for span in text.spans)


def test_emphasis_takes_only_asterisks_in_pairs(resolve):
    for soup in _soups(2):
        soup = soup.translate(dict.fromkeys(map(ord, "\\[{"))).strip("\n")
        text, _ = resolve(soup)
        lost = soup.count("*") - text.count("*")
        assert text.replace("*", "") == soup.replace("*", "")
        assert lost % 2 == 0
        assert bool(lost) == any(span.bold or span.italic for span in text.spans), soup


def test_any_text_keeps_its_words(resolve):
    for soup in _soups(3):
        text, _ = resolve(soup)
        assert text.count("word") == soup.count("word")
        assert all(span.text for span in text.spans)
