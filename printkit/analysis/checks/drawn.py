"""Draws a deck without printing it, to learn what `build` would find."""

from collections.abc import Callable, Iterator

from printkit.analysis.checks.rules import low_contrast
from printkit.base.findings import Findings, Progress
from printkit.base.units import PAPERS
from printkit.deck.model import Card, Deck
from printkit.layout.faces.ahead import Finish, FrontsAhead
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.sheets.safe_area import check_safe_area
from printkit.scene.items import Drawing


def check_drawing(
    deck: Deck,
    renderer: FaceRenderer,
    findings: Findings,
    progress: Progress | None,
    meanwhile: Callable[[], None],
) -> None:
    """`meanwhile` is called first, while a worker starts on the cards of a large deck."""
    cards = [card for card in deck.cards + deck.pieces if card.count]
    ahead = FrontsAhead(renderer, [(card, 0.0) for card in cards], _make_judge)
    meanwhile()
    findings.extend(low_contrast.check_faces(_faces(cards, ahead, renderer, findings, progress)))
    if deck.rules is not None:
        from printkit.layout.rulebook.pages import rulebook_pages

        rulebook_pages(deck, renderer, PAPERS["a4"], findings)
    renderer.finish()


def _faces(
    cards: list[Card],
    ahead: FrontsAhead[bool],
    renderer: FaceRenderer,
    findings: Findings,
    progress: Progress | None,
) -> Iterator[tuple[Card, Drawing]]:
    seen: set[Drawing] = set()
    for done, card in enumerate(cards, 1):
        sides = {} if ahead.take(done - 1) else {"front": renderer.draw_front(card)}
        if card.has_back:
            sides["back"] = renderer.back(card)
        for side, face in sides.items():
            if face not in seen:
                if side == "back":
                    seen.add(face)
                check_safe_area(renderer.settings.deck, card, face, findings, side)
                yield card, face
        if progress:
            progress("Drawing cards", done, len(cards))
    ahead.stop()


def _make_judge(renderer: FaceRenderer) -> Finish[bool]:
    def is_sound(card: Card, bleed: float) -> bool:
        face = renderer.draw_front(card, bleed)
        check_safe_area(renderer.settings.deck, card, face, renderer.findings)
        return not any(low_contrast.check_faces([(card, face)]))

    return is_sound
