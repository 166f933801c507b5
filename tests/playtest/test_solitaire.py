import shutil
from collections import Counter
from random import Random

import pytest

from printkit.analysis.playtest.simulate import playtest_deck
from printkit.analysis.playtest.solitaire.engine import SolitaireEngine
from printkit.analysis.playtest.solitaire.game import Card, Game, Setup
from printkit.base.bundled.resources import DECKS
from printkit.base.findings import Findings, PrintkitError
from printkit.deck.loading.load import load_deck
from printkit.layout.rulebook.reading.parse import parse_rules

GAME = "solitaire-roguelike"


@pytest.fixture(scope="module")
def deck():
    return load_deck(GAME)


class Scripted:
    """Makes one given move."""

    def __init__(self, square, played, reveal=None, keep=None):
        self.move, self.square, self.keep = (square, played), reveal, keep

    def attack(self, sight):
        return self.move

    def reveal(self, sight, squares):
        return self.square

    def searches(self, sight, enemy):
        return self.keep is not None

    def keeps_drawn(self, enemy, drawn):
        assert self.keep in (enemy, drawn)
        return self.keep == drawn


def card(value):
    return Card(value, str(value))


def small_game(version, hand, draw=(), dungeon=(9, 9, 9, 9, 7, 9, 9, 9, 9)):
    return Game(Setup(3, len(hand), version), [*map(card, [*dungeon, *hand, *draw])])


def held(game):
    return sorted(card.value for card in game.sight.hand)


@pytest.mark.parametrize(
    ("version", "square", "played", "keep", "hand"),
    [
        (2, 4, [3, 4], None, None),  # a tie kills
        (1, 4, [3], None, None),
        (2, 4, [3, 5], None, [4, 7]),
        (2, 4, [3, 5], 11, [4, 11]),
        (2, 4, [3, 5], 7, [4, 7]),
        (2, 0, [3, 4, 5], None, [9, 11]),  # a hidden enemy brings an extra card
        (2, 0, [3, 4, 5], 9, [9, 12]),  # and it comes after the optional one
        (1, 4, [3, 4], None, [3, 4, 5, 7]),  # a tie recruits
        (1, 4, [3, 5], None, [4, 11]),
        (1, 0, [4, 5], None, [3, 4, 5, 9, 11]),
        (1, 0, [3, 4, 5], None, [11, 12]),
    ],
)
def test_one_fight(version, square, played, keep, hand):
    game = small_game(version, [3, 4, 5], draw=[11, 12, 13])
    game.fight(Scripted(square, [*map(card, played)], reveal=1, keep=keep and card(keep)))
    assert game.killed == game.over == (hand is None)
    if hand:
        assert held(game) == hand
        assert 1 in game.sight.face_up and square not in game.sight.face_up


def test_an_empty_draw_pile_gives_nothing_and_an_empty_hand_loses():
    game = small_game(1, [8])
    game.fight(Scripted(4, [card(8)]))
    assert (held(game), game.over, game.won, game.killed) == ([], True, False, False)


@pytest.mark.parametrize("reveal", [None, 0])
def test_version_2_must_reveal_a_neighbour_and_not_a_diagonal_one(reveal):
    with pytest.raises(ValueError, match="must be revealed"):
        small_game(2, [8]).fight(Scripted(4, [card(8)], reveal))


def test_the_rulebooks_example_is_a_real_game(deck):
    example = parse_rules(deck, Findings()).diagram("first-fights")
    engine = SolitaireEngine(deck, "v2", Findings())
    by_name = {card.name: card for card in engine.pack}
    squares = [engine.setup.square(index) for index in range(engine.setup.side**2)]

    def named(cell):
        return cell.card and cell.card.name

    dungeon = [named(example.board.cells[square]) for square in squares]
    hand = [named(cell) for cell in example.board.piles["Hand"]]
    draws = [step.data[key] for step in example.steps for key in ("draw", "extra") if key in step.data]
    others = iter([name for name in by_name if name not in {*dungeon, *hand, *draws}])
    order = [*(name or next(others) for name in dungeon), *hand, *draws, *others]
    assert sorted(order) == sorted(by_name)
    game = Game(engine.setup, [by_name[name] for name in order])

    def assert_shows(board):
        sight = game.sight
        assert sorted(map(named, board.piles["Hand"])) == sorted(card.name for card in sight.hand)
        face_up = {square: named(cell) for square, cell in board.cells.items() if not cell.face_down}
        assert face_up == {squares[index]: card.name for index, card in sight.face_up.items()}
        assert set(board.cells) - set(face_up) == {squares[index] for index in sight.face_down}

    assert_shows(example.board)
    assert len(example.steps) >= 3
    for step in example.steps:
        move, before = step.data, len(game.draw_pile)
        square, played = squares.index(move["attack"]), [by_name[name] for name in move["play"]]
        assert (game.hidden | game.sight.face_up)[square] == (move["against"], move["enemy"])
        assert sum(card.value for card in played) == move["total"]
        reveal = squares.index(move["reveal"]) if "reveal" in move else None
        game.fight(Scripted(square, played, reveal, by_name.get(move.get("keep"))))
        assert not game.killed
        assert before - len(game.draw_pile) == ("draw" in move) + ("extra" in move)
        assert_shows(step.board)


@pytest.mark.parametrize("variant", SolitaireEngine.variants)
@pytest.mark.parametrize("strategy", SolitaireEngine.strategies)
def test_no_card_is_made_or_lost_and_every_game_ends(deck, variant, strategy):
    engine, rng = SolitaireEngine(deck, variant, Findings()), Random(1)
    for number in range(120):
        # The real game, then small ones with odd values.
        side, hand = (5, 3) if number % 2 else (rng.choice([1, 3, 5]), rng.randint(1, 6))
        odd = [Card(rng.randint(1, 14), f"c{n}") for n in range(side * side + hand + rng.randint(0, 9))]
        pack = rng.sample(engine.pack, len(engine.pack)) if number % 2 else odd
        engine.setup = Setup(side, hand, engine.setup.version)
        game, player = Game(engine.setup, pack), engine.player(strategy, rng)
        sight = game.sight
        while not game.over:
            game.fight(player)
            unseen = [*game.hidden.values(), *game.draw_pile]
            assert Counter([*unseen, *sight.face_up.values(), *sight.hand, *game.discards]) == Counter(pack)
            assert sight.unseen == sorted(card.value for card in unseen)
            assert game.fights <= side * side
        assert game.won == (not game.hidden and not sight.face_up)


@pytest.mark.parametrize("variant", SolitaireEngine.variants)
@pytest.mark.parametrize("strategy", SolitaireEngine.strategies)
def test_no_player_sees_a_face_down_card(deck, variant, strategy):
    engine, rng = SolitaireEngine(deck, variant, Findings()), Random(2)
    for _ in range(20):
        game = Game(engine.setup, rng.sample(engine.pack, len(engine.pack)))
        while not game.over:
            choice = engine.player(strategy, Random(0)).attack(game.sight)
            unseen = [*game.hidden.values(), *game.draw_pile]
            rng.shuffle(unseen)
            game.hidden = {square: unseen.pop() for square in game.hidden}
            game.draw_pile = unseen
            assert engine.player(strategy, Random(0)).attack(game.sight) == choice
            game.fight(engine.player(strategy, rng))


def win_rates(deck, variant):
    results = playtest_deck(deck, variant=variant, games=400, strategies=SolitaireEngine.strategies).results
    return {result.strategy: result.win_rate for result in results}


def test_seeking_ties_is_what_makes_version_1_easy(deck):
    first, second = win_rates(deck, "v1"), win_rates(deck, "v2")
    assert first["sensible"] > 0.95 and first["no-ties"] < 0.15
    assert 0.75 < second["sensible"] < 0.92
    assert first["random"] == second["random"] == 0


def test_a_harder_level_takes_cards_that_nobody_sees():
    game = Game(Setup(1, 1, 2, lost=2), [*map(card, [5, 9, 2, 3, 4])])
    assert (game.draw_pile, game.sight.to_draw, game.sight.unseen) == ([card(4)], 1, [2, 3, 4])


def test_a_win_scores_the_enemies_and_the_hand(deck):
    playtest = playtest_deck(deck, games=1, seed=2)
    values = {card.name: card.fields.get("value") for card in deck.cards}
    hand = playtest.story[-2].removeprefix("   Hand: ").rstrip(".").split(", ")
    assert playtest.results[-1].wins == 1
    assert playtest.results[-1].score.most == 25 + sum(values[name] for name in hand)


def test_a_story_is_the_game_that_was_counted(deck):
    playtest = playtest_deck(deck, games=1, seed=3)
    assert playtest == playtest_deck(deck, games=1, seed=3)
    assert sum(". Attack " in line for line in playtest.story) == playtest.results[-1].turns.most


@pytest.fixture
def edited(tmp_path):
    def edit(old="", new="", added=""):
        path = shutil.copytree(DECKS / GAME, tmp_path / "game") / "deck.toml"
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new, 1) + added, "utf-8")
        return path

    return edit


def test_editing_the_deck_changes_the_result(edited):
    assert win_rates(edited("hand_size = 3", "hand_size = 1"), "v2")["sensible"] < 0.6


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"added": '\n[[card]]\nname = "Wand"\nvalue = 2\ntext = "Win any fight."\n'}, "unknown-effect"),
        ({"added": '\n[[card]]\nname = "Joker"\n'}, "playtest-value"),
        ({"old": "dungeon_size = 5", "new": "dungeon_size = 4"}, "playtest-value"),
        ({"old": "dungeon_size = 5", "new": "dungeon_size = 9"}, "playtest-value"),
    ],
)
def test_what_cannot_be_played_is_refused_at_its_line(edited, change, code):
    with pytest.raises(PrintkitError) as error:
        playtest_deck(edited(**change), games=1)
    assert [bool(f.position.line) for f in error.value.findings if f.code == code] == [True]
