"""Odds as text for a person, and as JSON for a program."""

from fractions import Fraction
from typing import Any

from printkit.analysis.odds.draw import Odds, OddsResult
from printkit.base.chance import percent
from printkit.base.names import counted, listed
from printkit.base.text_table import bar, chart_table

_MOST_GROUPS = 40


def summary(result: OddsResult) -> str:
    apart = listed([f"{copies:,} in '{pile}'" for pile, copies in result.other_piles])
    title = f"{result.deck}: {counted(result.copies, 'card')} in the pile '{result.pile}'"
    heading = [title + (f" (apart from it: {apart})" if apart else "")]
    if result.left_out:
        heading.append(
            f"Only those with {result.among}; {result.left_out:,} more are left out (see --among)."
        )
    if result.seen:
        heading.append(_turns(result))
    sections = [heading, _make_up(result)]
    sections += [_match(result, odds) for odds in result.matches]
    if result.hands and result.hand:
        hands = [f"  {number}. {', '.join(hand)}" for number, hand in enumerate(result.hands, 1)]
        sections.append([f"Sample hands (seed {result.seed})", *hands])
    return "\n\n".join("\n".join(lines) for lines in sections)


def as_json(result: OddsResult) -> dict[str, Any]:
    def figures(odds: Odds) -> dict[str, Any]:
        return {
            "label": odds.label,
            "copies": odds.copies,
            "chance": float(odds.chance),
            "by_turn": [float(chance) for chance in odds.by_turn],
            "exactly": [float(chance) for chance in odds.exactly],
            "average": float(odds.average),
        }

    settings = ("deck", "pile", "copies", "hand", "at_least", "per_turn", "by", "seed", "hands")
    drawing = ("first_turn", "refill", "seen", "among", "left_out")
    return {name: getattr(result, name) for name in (*settings, *drawing)} | {
        "groups": [figures(odds) for odds in result.groups],
        "matches": [figures(odds) for odds in result.matches],
    }


def _turns(result: OddsResult) -> str:
    """What the figures by turn take for granted."""
    first, later = (counted(n, "card") if n else "nothing" for n in (result.first_turn, result.per_turn))
    if result.refill and not result.first_turn:
        return f"Turn 1 has only the opening hand. Each turn is taken to replace {later} (see --per-turn)."
    if first == later:
        return f"Each turn is taken to start by drawing {later}, the first included (see --first-turn)."
    return f"Turn 1 is taken to draw {first}, and each later turn {later}."


def _make_up(result: OddsResult) -> list[str]:
    turns = len(result.groups[0].by_turn)
    wanted = f"{result.at_least}+ in a hand of {result.hand}"
    rows = [[result.by.capitalize(), "Copies", "Share", wanted, *[f"By turn {turns}"][:turns], ""]]
    for odds in result.groups[:_MOST_GROUPS]:
        chances = map(percent, [Fraction(odds.copies, result.copies), odds.chance, *odds.by_turn[-1:]])
        rows.append([odds.label, f"{odds.copies:,}", *chances, ""])
    rest = len(result.groups) - _MOST_GROUPS
    if not result.hand:
        rows = [row[:3] + row[4:] for row in rows]
    return chart_table(rows) + ([f"... and {rest:,} more; --format json lists all."] if rest > 0 else [])


def _match(result: OddsResult, odds: Odds) -> list[str]:
    opening = percent(odds.chance) + _exact(odds.chance)
    lines = [
        f"{odds.label}: {odds.copies:,} of {counted(result.copies, 'card')}",
        f"  At least {result.at_least} in a hand of {result.hand}: {opening}",
        f"  On average a hand holds {float(odds.average):.2f}",
        "",
    ]
    counts = [[f"  {n or 'none'}", percent(chance), bar(chance)] for n, chance in enumerate(odds.exactly)]
    lines += chart_table([["  In hand", "Chance", ""], *counts])
    if not result.hand:
        del lines[1:]
    if odds.by_turn:
        rows = [["  By turn", "Cards seen", f"At least {result.at_least}", ""]]
        for turn, (seen, chance) in enumerate(zip(result.seen, odds.by_turn, strict=True), 1):
            rows.append([f"  {turn}", f"{seen:,}", percent(chance), bar(chance)])
        lines += ["", *chart_table(rows)]
    return lines


def _exact(chance: Fraction) -> str:
    return f" (exactly {chance})" if 1 < chance.denominator < 10**9 else ""
