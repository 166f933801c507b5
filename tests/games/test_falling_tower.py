"""Falling Tower: its cards, its rulebook's examples, and its balance."""

import re
import shutil
import zipfile

import pytest

from printkit.analysis.playtest.simulate import playtest_deck
from printkit.analysis.playtest.tower.engine import TowerEngine
from printkit.analysis.playtest.tower.game import Game
from printkit.analysis.playtest.tower.layout import Tower, square, ways_up
from printkit.analysis.playtest.tower.rooms import read_rooms
from printkit.base.bundled.resources import DECKS
from printkit.base.findings import Findings
from printkit.deck.loading.load import load_deck
from printkit.layout.rulebook.reading.parse import parse_rules
from tests.games.difficulty import assert_as_printed


@pytest.fixture(scope="module")
def deck():
    return load_deck(DECKS / "falling-tower" / "deck.toml")


@pytest.fixture(scope="module")
def rulebook(deck):
    findings = Findings()
    parsed = parse_rules(deck, findings)
    assert not list(findings)
    return parsed


@pytest.fixture(scope="module")
def engine(deck):
    return TowerEngine(deck, "basic", Findings())


@pytest.fixture(scope="module")
def rooms(deck):
    return {room.name: room for room in read_rooms(deck, Findings())[0]}


def rooms_on(board, rooms):
    """From the bottom left, without the boss."""
    cells = (board.cells.get(square(place, board.columns)) for place in range(board.columns * board.rows))
    return [rooms[cell.card.name] for cell in cells if cell and cell.card.name in rooms]


def test_every_effect_of_a_room_is_in_its_text(deck):
    assert not list(deck.findings)
    for card in deck.cards:
        for field in set(card.fields) - {"kind", "zone", "set", "arrows"}:
            assert f"{{card.{field}}}" in card.text.source, (card.name, field)


def test_the_basic_game_prints_alone_and_without_a_warning(run, tmp_path):
    import pdfplumber

    result = run("build", "falling-tower", "--only", "zone=1")
    assert "warning" not in result.stderr
    with pdfplumber.open(tmp_path / "output/falling-tower/falling-tower-selection.pdf") as pdf:
        text = "\n".join(page.extract_text() for page in pdf.pages)
    assert all(name in text for name in ("Cellar Rats", "The Minotaur", "Hero", "Gold Track"))
    assert not any(name in text for name in ("The Lich", "Giant Toad", "Werewolf"))


def test_there_are_markers_for_every_climb_and_every_room_of_the_largest_tower(deck):
    counts = {piece.name: piece.count for piece in deck.pieces}
    assert counts["Climb Marker"] == deck.values["climbs"]
    assert counts["Beaten Marker"] == deck.values["grand_width"] * deck.values["tall_floors"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_printed_set_is_as_the_rulebook_says(run, tmp_path, deck, paper):
    import pypdfium2

    def pages(part):
        with pypdfium2.PdfDocument(tmp_path / f"output/falling-tower/falling-tower-{part}.pdf") as pdf:
            return [page.get_textpage().get_text_range() for page in pdf]

    assert "warning" not in run("build", "falling-tower", "--paper", paper).stderr
    first_sheets, rules = "".join(pages("cards")[:2]), pages("rules")
    assert all(card.name in first_sheets for card in deck.cards if card.fields.get("zone") == 1)
    assert all(f"{piece.count} × {piece.name}" in rules[13] for piece in deck.pieces if piece.type != "Key")
    assert len(rules) == 16
    openings = {3: "Set up", 4: "First, drop", 5: "Then climb", 6: "A whole climb", 8: "Against the clock"}
    openings |= {9: "2. Stacked", 10: "3. Shifting", 11: "4. Good", 12: "5. Chutes", 13: "6. Three"}
    for page, heading in (openings | {16: "Quick reference"}).items():
        assert rules[page - 1].startswith(heading)


def test_the_check_has_nothing_to_say(run):
    assert run("check", "falling-tower", "--strict", "--format", "json").stdout.strip() == "[]"


def test_the_drop_example_starts_the_tower_that_is_climbed(rulebook, engine, rooms):
    example, tower = rulebook.diagram("drop"), rooms_on(rulebook.diagram("climb").board, rooms)
    assert sorted(room.name for room in tower) == sorted(room.name for room in engine.zones[0].plain)
    before = example.board.cells
    for step in example.steps:
        (landed,) = set(step.board.cells) - set(before)
        column = step.data["column"]
        assert landed == f"{column}{sum(name[0] == column for name in before) + 1}"
        before = step.board.cells
    places = {square(place, 3): room.name for place, room in enumerate(tower)}
    assert all(places[name] == cell.card.name for name, cell in before.items())


class ExampleOver(Exception):
    pass


class Replay:
    """Makes an example's choices and rolls its dice, and holds the engine to each step's figures."""

    def __init__(self, steps, numbers):
        self.steps, self.done = steps, 0
        self.dice = [step.data[key] for step in steps for key in ("roll", "luck") if key in step.data]
        self.game = Game(numbers, self, lambda: self.dice.pop(0), self.hear)

    def choose_room(self, game, places):
        if self.done == len(self.steps):
            raise ExampleOver
        return {square(place, 3): place for place in places}[self.steps[self.done].to[0]]

    def wants_luck(self, game, fight, roll):
        return "luck" in self.steps[self.done].data

    def hear(self, line):
        if line.endswith("already beaten."):
            return
        step = self.steps[self.done]
        if line.startswith("Enter"):
            assert line.endswith(f" on {step.to[0]}.")
        elif line.startswith("  Power"):
            assert line.endswith(f"lose {step.data['wounds']} health.")
            self.done += "health" not in step.data
        elif line.startswith("  Health"):
            assert line == "  Health {health}, attack {attack}, gold {gold}.".format(**step.data)
            self.done += 1


def test_the_climb_example(rulebook, engine, rooms):
    example, boss = rulebook.diagram("climb"), engine.zones[0].boss
    assert example.board.cells["b6"].card.name == boss.name
    replay = Replay(example.steps, engine.numbers)
    assert replay.game.clear(Tower(rooms_on(example.board, rooms), 3), boss)
    assert (replay.done, replay.dice) == (len(example.steps), [])
    assert replay.game.score == example.steps[-1].data["score"]


def test_the_push_and_chute_example(rulebook, engine, rooms):
    example = rulebook.diagram("moves")
    replay = Replay(example.steps, engine.numbers)
    with pytest.raises(ExampleOver):
        replay.game.clear(Tower(rooms_on(example.board, rooms), 3), engine.zones[0].boss)
    assert len(replay.game.encountered) == len(example.steps)


def test_the_neighbours_example(rulebook, rooms):
    example = rulebook.diagram("neighbours")
    tower = Tower(rooms_on(example.board, rooms), 3)
    held = {room.name.split()[-1].lower(): e for room, e in zip(tower.rooms, tower.encounters, strict=True)}
    figures = {name: held[name].power for name in ("werewolf", "vampire", "troll", "imp")}
    assert example.data == figures | {"werewolf_gold": held["werewolf"].gold}
    assert set(example.overlay.shade) == {square(way, 3) for way in tower.exits(1, 0)}


def test_the_arrows_example(rulebook, rooms):
    example = rulebook.diagram("arrows")
    ways = ways_up(rooms[example.board.cells["b1"].card.name].arrows, 1, 3, 6)
    assert set(example.overlay.shade) == {square(way, 3) for way in ways}


def test_every_card_has_a_drawing_of_its_own(deck):
    pictures = [card.image for card in deck.cards if card.type != "Aid"]
    drawings = {(DECKS / "falling-tower" / "art" / name).read_bytes() for name in pictures}
    assert len(drawings) == len(pictures) == 78


def test_the_towers_are_as_the_rulebook_says(deck):
    grand, tall = (TowerEngine(deck, variant, Findings()).zones[0] for variant in ("grand", "tall"))
    assert (grand.boss.power, tall.boss.power) == (deck.values["grand_power"], deck.values["tall_power"])
    assert f"count off {grand.width * grand.floors - len(grand.special)} rooms" in deck.rules.text


def test_the_lost_key_example(rulebook, rooms):
    example = rulebook.diagram("lost-key")
    tower = Tower(rooms_on(example.board, rooms), 3)
    ways = {(square(place, 3), square(way, 3)) for place in range(3) for way in tower.exits(place, 0)}
    assert {way for way in ways if way[0] != "a1"} == set(example.overlay.arrows)
    assert {end for _, end in ways} == {"a2", "b2"}
    assert tower.rooms[5].key


def test_building_and_climbing_both_matter(deck):
    results = playtest_deck(deck, games=1000, strategies=TowerEngine.strategies).results
    wins = {result.strategy: result.win_rate for result in results}
    assert 0.55 <= wins["sensible"] <= 0.80
    assert wins["random"] <= wins["sensible"] - 0.25
    assert max(wins["climber"], wins["builder"]) <= wins["sensible"] - 0.08


# In the order of the rulebook's table. Its figures come from another seed, and from more games.
GAMES = {"basic": 600, "wide": 400, "tall": 300, "zones": 1000, "shifting": 300}
GAMES |= {"neighbours": 300, "ladders": 300, "keys": 300, "grand": 200}


@pytest.fixture(scope="module")
def sensible(deck):
    return {
        variant: playtest_deck(deck, variant=variant, games=count, strategies=["sensible"]).results[0]
        for variant, count in GAMES.items()
    }


def test_the_printed_difficulties_are_those_of_the_simulation(deck, sensible):
    rows = re.findall(r"(Fair|Hard|Deadly) \| (\d+)% \| (\d+) \|", deck.rules.text)
    for result, (word, percent, score) in zip(sensible.values(), rows, strict=True):
        assert word == ("Fair" if int(percent) >= 60 else "Hard" if int(percent) >= 40 else "Deadly")
        assert_as_printed(result, int(percent), int(score))


def test_the_grand_tower_is_much_harder_than_the_basic_game(sensible):
    assert sensible["grand"].interval[1] <= sensible["basic"].interval[0] - 0.15


def test_each_zone_is_harder_than_the_one_below(sensible):
    first, second, third = (sensible["zones"].milestones[f"cleared zone {zone}"] for zone in (1, 2, 3))
    assert first > second / first > third / second > 0.3


def test_no_room_is_always_or_never_worth_entering(sensible, rooms):
    for room in rooms.values():
        result = sensible[{"": "zones", "annex": "wide"}.get(room.set, room.set)]
        assert 0.02 < next(card.chosen for card in result.cards if card.name == room.name) < 0.97, room.name


def test_the_box_and_the_cover_are_released_in_silence(run, tmp_path):
    folder = shutil.copytree(DECKS / "falling-tower", tmp_path / "game")
    with (folder / "deck.toml").open("a", encoding="utf-8") as file:
        file.write('\n[release]\nparts = ["box", "cover"]\n')
    assert "warning" not in run("release", folder, "--out", "upload").stderr
    with zipfile.ZipFile(next((tmp_path / "upload").glob("*.zip"))) as archive:
        assert sum(name.endswith(("box.pdf", "cover.png")) for name in archive.namelist()) == 5
