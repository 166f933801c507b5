"""A playtest as text, with small charts."""

from printkit.analysis.playtest.simulate import Playtest
from printkit.analysis.playtest.statistics import CardFigures, Spread, StrategyResult
from printkit.base.names import counted
from printkit.base.text_table import BAR_WIDTH, bar, chart_table

_MOST_BINS = 8
_MOST_CARDS = 8


def summary(playtest: Playtest) -> str:
    """Every strategy's headline figures, then the details of the last."""
    last = playtest.results[-1]
    scores = "Scores" if playtest.score_label == "Score" else playtest.score_label
    sections = [
        [
            f"{playtest.deck}, variant {playtest.variant}: {playtest.about}",
            f"Simulation of {counted(last.games, 'game')} for each strategy, seed {playtest.seed}",
        ],
        _headlines(playtest),
        _milestones(playtest.results),
        [f"{scores} ({last.strategy})", *_histogram(last.score, last.games)],
        _deciding_cards(last, playtest.card_role),
        _choices(last),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _headlines(playtest: Playtest) -> list[str]:
    rows = [
        [
            "Strategy",
            playtest.win_label,
            "95% interval",
            playtest.turn_unit.capitalize(),
            playtest.score_label,
            "",
        ]
    ]
    for result in playtest.results:
        low, high = result.interval
        rate, interval = f"{result.win_rate:.1%}", f"{low:.1%} to {high:.1%}"
        chart = bar(result.win_rate, 20).ljust(20, ".")
        rows.append([result.strategy, rate, interval, _range(result.turns), _range(result.score), chart])
    return chart_table(rows)


def _range(spread: Spread) -> str:
    return f"{spread.mean:.1f} ({spread.least} to {spread.most})"


def _milestones(results: tuple[StrategyResult, ...]) -> list[str]:
    names = sorted({name for result in results for name in result.milestones})
    rows = [[name, *(f"{result.milestones.get(name, 0):.1%}" for result in results), ""] for name in names]
    return (
        chart_table([["Share of games", *(result.strategy for result in results), ""], *rows]) if rows else []
    )


def _histogram(spread: Spread, games: int) -> list[str]:
    step = (spread.most - spread.least) // _MOST_BINS + 1
    bins = {
        start: sum(count for value, count in spread.counts.items() if start <= value < start + step)
        for start in range(spread.least, spread.most + 1, step)
    }
    tallest = max(bins.values())
    ends = {start: min(start + step - 1, spread.most) for start in bins}
    labels = {start: f"  {start}" + (f" to {end}" if end > start else "") for start, end in ends.items()}
    return chart_table([[labels[start], f"{n / games:.1%}", bar(n / tallest)] for start, n in bins.items()])


def _deciding_cards(result: StrategyResult, role: str) -> list[str]:
    title = f"Cards that most decide a game ({result.strategy})"
    sure = [effect for effect in result.effects if effect.stands_out]
    if not sure:
        return [
            title,
            "  None stands out from chance in this many games. More --games can show smaller effects.",
        ]
    shown = sorted(sure[:_MOST_CARDS], key=lambda effect: -effect.swing)
    widest = max(abs(effect.swing) for effect in shown)
    rows = [["  Card", "Points", "Interval", ""]]
    for effect in shown:
        low, high = (f"{end * 100:+.1f}" for end in effect.interval)
        chart = _signed_bar(effect.swing / widest)
        rows.append([f"  {effect.name}", f"{effect.swing * 100:+.1f}", f"{low} to {high}", chart])
    return [
        title,
        f"  Points of win rate: games with the card {role}, against the others",
        *chart_table(rows),
        f"  Standing out from chance: {len(sure)} of {len(result.effects)} compared"
        + (f"; these are the surest {len(shown)}." if len(sure) > len(shown) else "."),
        "  The intervals hold together at 95%. Where two overlap, their order may be chance.",
    ]


def _choices(result: StrategyResult) -> list[str]:
    def describe(card: CardFigures) -> str:
        return f"{card.name} {card.chosen:.0%}"

    cards = sorted((card for card in result.cards if card.chosen is not None), key=lambda c: c.chosen or 0)
    if not cards:
        return []
    return [
        f"Picked when it was a choice ({result.strategy})",
        f"  most:  {', '.join(map(describe, cards[::-1][:3]))}",
        f"  least: {', '.join(map(describe, cards[:3]))}",
    ]


def _signed_bar(share: float) -> str:
    half = BAR_WIDTH // 2
    return bar(max(-share, 0), half).rjust(half) + "|" + bar(max(share, 0), half)
