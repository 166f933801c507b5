import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from rapidfuzz.distance import OSA

from benchmarks.proofreading.faults import mistyped
from printkit.analysis.vocabulary.language.english import stem
from printkit.analysis.vocabulary.language.lexicon import is_word
from printkit.analysis.vocabulary.spelling import clues, corrections
from printkit.analysis.vocabulary.spelling.chance import WEIGHTS
from printkit.analysis.vocabulary.spelling.corrections import correction
from printkit.base.bundled.resources import ASSETS


@pytest.mark.parametrize(
    ("text", "slip", "meant"),
    [
        ("You recieve a card.", "recieve", "receive"),
        ("Wait untill your turn.", "untill", "until"),
        ("Discrad a card.", "Discrad", "Discard"),
        ("You must drawone card.", "drawone", "draw one"),
        ("It doesnt move.", "doesnt", "doesn't"),
        ("Stop. f that fails, pass.", "f", "If"),
        ("It's late, so turn it on it's side.", "it's", "its"),
        ("Rats are not effected.", "effected", "affected"),
        ("Hold no more then 5 cards.", "then", "than"),
        ("Look at another players hand.", "players", "player's"),
        ("Play a Action.", "a", "an"),
        ("Then you loose the game.", "loose", "lose"),
    ],
)
def test_slips(found, underlined, text, slip, meant):
    (finding,) = found("spelling", text)
    assert (underlined(finding), finding.hint) == (slip, f"Did you mean '{meant}'?")


def test_a_rare_word_where_a_worn_one_was_meant(found):
    assert found("spelling", "End your tun.", "Take a turn.", "Miss a turn.", "Turn left.", all_rules=True)
    assert found("spelling", "Roll the tun away.", all_rules=True) == []


def test_the_right_one_of_two_like_words_is_underlined(found):
    (finding,) = found("spelling", "Draw a card and play a Action.")
    assert finding.position.column == len('text = "Draw a card and play a')


def test_doubled_word(found, underlined):
    (finding,) = found("spelling", "Draw the the card that that rat had had.")
    assert underlined(finding) == "the the"


@pytest.mark.parametrize(
    "text",
    [
        "Reroll, respawn or redeal: unkillable moonblades untap for mana.",
        "Your neighbour's colour, or your neighbor's color.",
        "Give Grimbold a zorbl, as Anonymouse does.",
        "See www.exmaple.com or rat_atack.png, <ferous>, {icon:heart}.",
        "If you have 3 or more then you win. It's an hour's work for a one-eyed unicorn.",
        {"flavor": "Yarr, we be sailin' fer gold, aaaargh!"},
        {"flavor": "Nous sommes toujours perdus dans la tempeste, mon amie."},
    ],
)
def test_sound_text(found, text):
    assert found("spelling", text, {"name": "Anonymouse"}, {"name": "Zorbl", "text": "Draw a card."}) == []


@pytest.mark.parametrize(
    "text",
    [
        "Piochez une carte et placez la sur la table. Votre adversaire passe son tour.",
        "Ziehe eine Karte und lege sie auf die Hand.",
        "Roba una carta y destruye un objeto del oponente.",
        "Pesca due carte e scarta una carta.",
        "Возьмите две карты.",
    ],
)
def test_other_languages(found, text):
    assert found("spelling", text) == []


def test_a_declared_language_decides(found):
    assert found("spelling", "You recieve a card.", more='language = "nl"') == []


def test_a_slip_in_a_field_named_like_a_reserved_key_is_underlined(found, underlined):
    card = {"text": "Draw a card.", "fields": {"text": "Steal a card from an oponent."}}
    assert [underlined(finding) for finding in found("spelling", card)] == ["oponent"]


def test_a_slip_is_corrected_to_a_word_one_slip_away():
    rng = random.Random(14)
    words = (ASSETS / "words" / "common.txt").read_text(encoding="utf-8").split()
    corrected = 0
    for word in rng.sample([word for word in words if len(word) > 4 and word.isalpha()], 300):
        if not is_word(typo := mistyped(word, rng)) and (found := correction(typo, Counter({stem(word): 1}))):
            assert OSA.distance(typo, found.meant) == 1
            corrected += found.meant == word
    assert corrected > 200


def test_every_weight_belongs_to_a_clue():
    weighed = {name.removeprefix("name: ") for name in json.loads(WEIGHTS.read_text(encoding="utf-8"))}
    source = "".join(Path(module.__file__).read_text(encoding="utf-8") for module in (clues, corrections))
    assert weighed == set(re.findall(r'"([a-z][a-z\' -]+)": ', source))


@pytest.mark.parametrize("word", ["teleports", "influencers", "breakpoint"])
def test_another_form_of_a_listed_word_is_sound(found, word):
    assert found("spelling", f"Name the {word} now.", all_rules=True) == []


def test_a_name_does_not_excuse_its_own_misspelling(found):
    card = {"name": "Lightening Sheild", "text": "When Lightening Sheild blocks, draw a card."}
    (finding,) = found("spelling", card)
    assert finding.hint == "Did you mean 'Shield'?" and len(finding.places) == 2
