"""Holds the difficulty that a rulebook prints to a short simulation."""

from printkit.analysis.playtest.statistics import wilson_interval

STANDARD_ERRORS = 3


def assert_as_printed(result, percent, score_to_beat=None):
    """The rulebooks say that half of the wins reach the score to beat."""
    low, high = wilson_interval(result.wins, result.games, STANDARD_ERRORS)
    assert low - 0.005 <= percent / 100 <= high + 0.005
    if score_to_beat is not None:
        counts = result.score.counts.items()
        reached = sum(games for score, games in counts if score >= score_to_beat)
        passed = sum(games for score, games in counts if score > score_to_beat)
        assert wilson_interval(passed, result.wins, STANDARD_ERRORS)[0] <= 0.5
        assert wilson_interval(reached, result.wins, STANDARD_ERRORS)[1] >= 0.5
