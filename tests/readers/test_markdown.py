"""Card lists in Markdown."""

import random

import pytest

from printkit import load_deck
from printkit.base.findings import Problem

FORMS = {
    "table": "| Card | Copies | Cost | Effect |\n|-|-|-|-|\n| **Rat** | 2 | 1 | Bite a foe. |\n"
    "| Cat | 1 | 3 | Pounce on it. |\n| **Total** | 3 | | |\n",
    "bullets": "- Rat (x2) - Bite a foe.\n  - Cost: 1\n- Cat - Pounce on it.\n  - Cost: 3\n",
    "bold bullets": "1. 2x **Rat**: Bite a\n   foe.\n   - Cost: 1\n2. **Cat:** Pounce on it.\n   - Cost: 3\n",
    "nested": "- Rat\n  - Qty: 2\n  - Cost: 1\n  - Text: Bite a foe.\n- Cat\n  - Cost: 3\n"
    "  - Text: Pounce on it.\n",
    "headings": "## Rat ×2\nCost: 1\n\nBite a foe.\n\n## Cat\n**Cost:** 3\n\nPounce\non it.\n",
    "headings and bullets": "### 1. Rat\n- **Copies**: 2\n- **Cost**: 1\n- **Effect**: Bite a foe.\n"
    "### 2. Cat\n- **Cost**: 3\n- **Effect**:\n  Pounce on it.\n",
    "no blank lines": "## Rat (x2)\n**Cost:** 1\nBite a foe.\n## Cat\n**Cost:** 3\nPounce on it.\n",
    "in brackets": "- **Rat** (cost 1, qty 2) - Bite a foe.\n- Cat (Cost: 3): Pounce on it.\n",
    "one line": "## Rat\nCopies: 2 | Cost: 1\n\nBite a foe.\n## Cat\nCopies: 1 | Cost: 3\n\n"
    "> Pounce on it.\n",
    "labels in tables": "## Rat\n| Cost | 1 |\n|-|-|\n| Copies | 2 |\n| Effect | Bite a foe. |\n"
    "## Cat\n| Property | Value |\n|-|-|\n| Cost | 3 |\n\nPounce on it.\n",
    "subheadings": "## Rat (2 copies)\n### Cost\n1\n### Effect\nBite a foe.\n## Cat\n### Cost\n3\n"
    "### Effect\nPounce on it.\n",
    "bold paragraphs": "**Rat** (x2)\nCost: 1\n\nBite a foe.\n\n**Cat**\nCost: 3\n\nPounce on it.\n",
    "pasted": "## C1\n• Name: Rat\n• Qty: 2\n• Cost: 1\n• Text: Bite a foe.\n\n⸻\n## C2\n"
    "• Name: Cat\n• Cost: 3\n• Text: Pounce on it.\n",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "opening", ["", "---\ntitle: Cellar\n---\n# Cellar\n\nAll the cards of the game.\n\n"]
)
def test_every_form_gives_the_same_cards(read, form, opening):
    result = read(opening + FORMS[form], "a.md")
    assert (result.each("name"), result.each("count")) == (["Rat", "Cat"], [2, 1])
    assert (result.each("cost"), result.each("text")) == ([1, 3], ["Bite a foe.", "Pounce on it."])
    assert result.codes == []


def test_sections_are_types_and_notes_are_passed_over(read):
    text = (
        "# Cellar\n## Pests (2)\n| Name | Text |\n|-|-|\n| Rat | Bite. |\n## Tools\n* Trap - Catch one.\n"
        "* Attack - Deal 1.\n## Design notes\n- Rats: too strong\n- Traps: fine\n"
    )
    result = read(text, "a.md")
    assert (result.each("name"), result.each("type")) == (
        ["Rat", "Trap", "Attack"],
        ["Pests", "Tools", "Tools"],
    )
    assert "passed over, as holding no cards: Design notes" in result.said


def test_a_card_under_each_heading_with_styles_flavour_and_art(read):
    text = (
        "# Cellar\n## Rat\n![](rat.png)\n\nDeal ~~3~~**2**.<br>Then <Fire>.\n\n*Squeak.*\n## Cat\n"
        "Choose:\n- Nap\n- Eat\n"
    )
    rat, cat = read(text, "a.md").cards
    assert (rat["text"], rat["flavor"], rat["image"]) == ("Deal 2.\nThen <Fire>.", "Squeak.", "rat.png")
    assert [span.text for span in rat["text"].spans if span.bold] == ["2"]
    assert cat["text"] == "Choose:\n• Nap\n• Eat"


def test_headings_over_prose_beside_a_table(read):
    text = "## Pest cards\n### Rat\nBite.\n### House Rules\nCheat.\n### Cat\nNap.\n"
    text += "## Events\n| Name | Text |\n|-|-|\n| Rain | Wet. |\n| Sun | Dry. |\n"
    assert read(text, "a.md").each("name") == ["Rat", "House Rules", "Cat", "Rain", "Sun"]


def test_plain_bullets_are_names_or_texts(read):
    assert read("# Cellar\n- Rat\n- Old Cat\n", "a.md").each("name") == ["Rat", "Old Cat"]
    prompts = ["Who ate the last of the cheese?", "Name a thing that rats fear."]
    assert read("".join(f"- {line}\n" for line in prompts), "a.md").each("text") == prompts


def test_a_rulebook_is_not_cut_into_cards(read):
    rules = (
        "# Cellar\n## Objective\nEat.\n## Setup\n- Deal: five each\n- Start: youngest\n## Scoring\nCount.\n"
    )
    with pytest.raises(Problem, match="holds no cards"):
        read(rules, "a.md")
    result = read(f"{rules}## Cards\n- Rat: Bite.\n- Cat: Pounce.\n", "a.md")
    assert (result.each("name"), "--rules" in result.said) == (["Rat", "Cat"], True)


@pytest.mark.parametrize("seed", range(20))
def test_any_mix_of_forms_keeps_its_cards_and_their_lines(write, seed):
    chance = random.Random(seed)
    forms = [
        ("| Name | Qty | Text |\n|--|--|--|\n", "| {} | {} | {} |\n"),
        ("", "- **{}** x{} - {}\n"),
        ("", "### {}\nCopies: {}\n\n{}\n\n"),
    ]
    text, cards = "# Cellar\n", []
    for section in range(chance.randint(1, 4)):
        head, form = chance.choice(forms)
        own = [
            (f"Rat {section}{n}", chance.randint(0, 9), f"Take é{section}{n} now.")
            for n in range(chance.randint(2, 5))
        ]
        text += f"\n## Kind {section}\n\n{head}" + "".join(form.format(*card) for card in own)
        cards += own
    deck = load_deck(write("a.md", text))
    assert [(card.name, card.count, card.text) for card in deck.cards] == cards
    for card in deck.cards:
        place = card.where("text", card.text[5:])
        assert text.split("\n")[place.line - 1][place.column - 1 :].startswith(card.text[5:])


def test_labelled_lines_may_be_subheadings(read):
    card = "# {}\n## Cost: {}\n## Effect\n{}\n## Hunger: 2\n## Example:\nTry it.\n"
    result = read(
        card.format("Rat", 1, "Bite.") + card.format("Cat", 3, "Nap.") + "## Ruling\nOnce.\n", "a.md"
    )
    fields = {"cost": 1, "hunger": 2, "example": "Try it."}
    assert result.cards[0] == {"name": "Rat", "count": 1, "text": "Bite.", "fields": fields}
    assert (result.each("name"), result.each("ruling"), result.codes) == (["Rat", "Cat"], [None, "Once."], [])


def test_a_colon_in_a_cards_heading_makes_no_label(read):
    text = "".join(
        f"## {deck}\n### Effect: {deck} Fog\nHide.\n### Effect: {deck} Sun\nSeek.\n" for deck in "AB"
    )
    assert read(text, "a.md").each("text") == ["Hide.", "Seek."] * 2


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_cards_numbered_through_the_file(read, gap):
    lines = ["# Cellar", "## Pests (2)", "1 - Rat", "2 - Moth: Eat a coat.", "## Tools (2)"]
    result = read(gap.join([*lines, "3 - Trap (with or without cheese)", "4 - Broom", "Sweep."]), "a.md")
    assert result.each("name") == ["Rat", "Moth", "Trap (with or without cheese)", "Broom"]
    assert result.each("text") == [None, "Eat a coat.", None, "Sweep."]
    assert (result.each("type"), result.each("number")) == (["Pests"] * 2 + ["Tools"] * 2, [1, 2, 3, 4])
    assert result.codes == []


@pytest.mark.parametrize("second", ["Nap.", "1 - Nap.\n\n2 - Eat.\n\n3 - Purr."])
def test_the_results_of_a_die_stay_on_their_card(read, second):
    result = read(f"## Rat\n1 - Bite.\n\n2 - Flee.\n\n3 - Hide.\n## Cat\n{second}\n", "a.md")
    assert result.each("name") == ["Rat", "Cat"]
    assert all(word in str(result.cards[0]) for word in ("Bite.", "Flee.", "Hide."))


def test_bullets_that_end_with_a_quotation_are_one_card(read):
    result = read(
        '## Rat\n- Bite a foe.\n- "It was only a nibble."\n## Cat\n- Take a nap.\n- *Later.*\n', "a.md"
    )
    assert (result.each("name"), result.codes) == (["Rat", "Cat"], [])
    assert result.each("text")[0] == '• Bite a foe.\n• "It was only a nibble."'


@pytest.mark.parametrize(("last", "codes"), [("Bite a foe.", ["odd-row"]), ("2", ["odd-row"]), ("Mole", [])])
def test_bullets_that_could_be_one_cards_lines_are_pointed_out(read, last, codes):
    result = read(f"## Cellar\n- Rat\n- Pest\n- {last}\n## Attic\n- Bat\n- Flier\n- {last}\n", "a.md")
    assert (result.codes, "under Cellar and Attic" in result.said) == (codes, bool(codes))
