"""What printkit itself sets in a translated booklet follows the language."""

import pytest

import printkit
from printkit.deck.notation.reader import glossary
from printkit.layout.rulebook.wording import before_colon
from tests.translations.pseudo import fill


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("fr", ["à côté", "été", "feu", "zone"]),
        ("sv", ["feu", "zone", "à côté", "été"]),
        ("sv_SE", ["feu", "zone", "à côté", "été"]),
    ],
)
def test_the_glossary_sorts_accented_letters_as_the_language_does(write, language, order):
    terms = "".join(f'[terms."{term}"]\nmeans = "A word."\n' for term in ("zone", "été", "feu", "à côté"))
    path = write("deck.toml", f'[deck]\nname = "A"\nlanguage = "{language}"\n{terms}[[card]]\nname = "B"\n')
    assert [term.name for term in glossary(printkit.load_deck(path))] == order


@pytest.mark.parametrize(("language", "space"), [("fr-CA", "\u00a0"), ("fr_FR", "\u00a0"), ("de", "")])
def test_only_french_sets_a_space_before_a_colon(write, language, space):
    path = write("deck.toml", f'[deck]\nname = "A"\nlanguage = "{language}"\n[[card]]\nname = "B"\n')
    assert before_colon("Total", printkit.load_deck(path)) == f"Total{space}"


def test_the_words_of_a_link_are_no_symbol(write):
    write("rules.md", "## Rest\n\nWake a [sleeper](#rest).\n")
    path = write("deck.toml", '[deck]\nname = "A"\nrules = "rules.md"\n[[card]]\nname = "B"\n')
    fill(printkit.translate_deck(path, "fr").path, lambda words: words.replace("[sleeper]", "[dormeur]"))
    findings = printkit.check_deck(path, options=printkit.ReadOptions(language="fr")).findings
    assert list(findings) == []
