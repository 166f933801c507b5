import random

import pytest

from tests.fuzz.targets import TARGETS

SAMPLES = {"markup": 3000, "boxes": 150, "toml": 800, "wiki": 1000, "svg-path": 3000}
SAMPLES |= {
    "json": 400,
    "yaml": 400,
    "markdown": 300,
    "notation": 100,
    "translation": 100,
    "rulebook": 40,
    "look": 40,
}
FOUND_BY_FUZZING = [("toml", 'name = "a"\x7f\n[deck]\n'), ("toml", 'name = "a"\nname =[a\n')]
FOUND_BY_FUZZING += [("look", '[look.settings]\nback_color = { type = "boolean", default = true }')]


@pytest.mark.parametrize("name", TARGETS)
def test_seeded_samples(name):
    chance = random.Random(name)
    for _ in range(SAMPLES[name]):
        text = TARGETS[name].sample(chance)
        try:
            TARGETS[name].check(text)
        except Exception as error:
            error.add_note(f"for the input {text!r}")
            raise


@pytest.mark.parametrize(("name", "text"), FOUND_BY_FUZZING)
def test_earlier_finds(name, text):
    TARGETS[name].check(text)
