import random

import pytest

from tests.fuzz.targets import TARGETS

SAMPLES = {"markup": 3000, "boxes": 150, "toml": 800, "wiki": 1000, "svg-path": 3000}
FOUND_BY_FUZZING = [("toml", 'name = "a"\x7f\n[deck]\n'), ("toml", 'name = "a"\nname =[a\n')]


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
