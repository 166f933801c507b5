"""Makes the findings of the rules."""

from collections.abc import Iterable

from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.terms import Kind
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Fix, Place, Related
from printkit.base.names import listed
from printkit.base.positions import Position

GUESS = "guess"
"""A rule's doubtful findings are marked with this, and measured apart from its others."""
ALONE = "alone"
"""Marks a finding that stands by itself, as a near miss does, however little of the game is understood."""


def warning(
    code: str,
    at: Excerpt | Place,
    message: str,
    hint: str,
    *related: Related,
    also: Iterable[Excerpt | Place] = (),
    fix: str | None = None,
    is_guess: bool = False,
    stands_alone: bool = False,
) -> Finding:
    """`also` are further places of the same fault, and `fix` is what is certain to be meant at the first."""
    place, edit = _place(at), None
    if fix is not None and isinstance(at, Excerpt) and not (at.is_generated or at.is_code):
        is_exact = at.typed == at.plain and place.position.length == len(at.typed)
        edit = Fix(place.position, at.typed, fix) if is_exact else None
    repeats = tuple(dict.fromkeys(other for other in map(_place, also) if other != place))
    rule = GUESS if is_guess else ALONE if stands_alone else None
    return Finding(code, "warning", message, place.position, place.card, hint, related, edit, repeats, rule)


def _place(at: Excerpt | Place) -> Place:
    return at if isinstance(at, Place) else Place(at.position(), at.card.label if at.card else None)


def cited(position: Position) -> str:
    """The other side of a disagreement, for a message: ' (rules.md:14)'."""
    if position.file is None:
        return ""
    return f" ({position.file.name}:{position.line})" if position.line else f" ({position.file.name})"


def the_games_own(vocabulary: Vocabulary, kind: Kind) -> str:
    """A hint that lists the game's terms of a kind, the most used first."""
    terms = sorted(vocabulary.of_kind(kind), key=lambda term: -len(term.mentions))
    names = [term.name for term in terms if term.definition or any(m.card is None for m in term.mentions)]
    names = [term.name for term in terms if term.mentions] if kind == "type" else names
    return f"The game's {kind}s are {listed(names, 8)}." if len(names) > 1 else ""
