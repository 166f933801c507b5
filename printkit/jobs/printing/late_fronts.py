"""Draws each front only when the PDF needs it, so that a large deck is never all in memory."""

from collections.abc import Callable

from printkit.deck.model import Card
from printkit.layout.faces.ahead import Finish, Front, FrontsAhead
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.content import Encoder
from printkit.outputs.pdf.glyph_codes import CodeTable
from printkit.outputs.pdf.resources import Form
from printkit.outputs.sheets.safe_area import check_safe_area
from printkit.scene.items import Drawing

_Portable = tuple[Form, dict[str, CodeTable]]


class LateFronts:
    """Gives the sheets an empty stand-in for each front, and the PDF writer the real one in its place."""

    def __init__(self, renderer: FaceRenderer) -> None:
        self._renderer, self.back = renderer, renderer.back
        self._stand_ins: dict[Front, Drawing] = {}
        self._numbers: dict[Drawing, int] = {}
        self._fronts: list[Front] = []

    def front(self, card: Card, bleed: float = 0.0) -> Drawing:
        stand_in = self._stand_ins.get((card, bleed))
        if stand_in is None:
            stand_in = self._stand_ins[card, bleed] = Drawing(card.size, (), bleed)
            self._numbers[stand_in] = len(self._fronts)
            self._fronts.append((card, bleed))
        return stand_in

    def start(self) -> Encoder:
        """The encoder for a PDF that shows the fronts. A second core may begin to draw them now."""
        self._encoder = Encoder(self._form_of)
        self._draw = _front_encoder(self._renderer, self._encoder)
        self._ahead = FrontsAhead(self._renderer, self._fronts, _make_finish)
        self._written: dict[Drawing, Form] = {}
        self._tables: object = None
        self._agreed: set[str] = set()
        return self._encoder

    def stop(self) -> None:
        self._ahead.stop()

    def _form_of(self, drawing: Drawing) -> Form | None:
        number = self._numbers.get(drawing)
        if number is None or drawing in self._written:
            return self._written.get(drawing)
        form = self._from_worker(number) or self._draw(*self._fronts[number])
        # Further copies only refer to the first, which may be on the page that is still being encoded.
        self._written[drawing] = Form(form.name, "", b"", (), (), form.image_sizes)
        return form

    def _from_worker(self, number: int) -> Form | None:
        form, tables = self._ahead.take(number) or (None, {})
        if form and (tables is not self._tables or not self._agreed.issuperset(form.fonts)):
            self._tables, self._agreed = tables, self._encoder.fonts.adopt(tables)
        return form if form and self._agreed.issuperset(form.fonts) else None


def _front_encoder(renderer: FaceRenderer, encoder: Encoder) -> Callable[[Card, float], Form]:
    saver = None
    if renderer.settings.ink_saver:
        from printkit.outputs.sheets.ink_saver import InkSaver

        saver = InkSaver()

    def encoded(card: Card, bleed: float) -> Form:
        face = renderer.draw_front(card, bleed)
        check_safe_area(renderer.settings.deck, card, face, renderer.findings)
        return encoder.form(saver.face(face) if saver else face)

    return encoded


def _make_finish(renderer: FaceRenderer) -> Finish[_Portable]:
    encoder = Encoder()
    encoded = _front_encoder(renderer, encoder)
    tables: dict[str, CodeTable] = {}

    def finish(card: Card, bleed: float) -> _Portable | None:
        form = encoded(card, bleed)
        if len(tables) < len(encoder.fonts):
            tables.update({name: codes.table for name, codes in encoder.fonts.items()})
        return None if form.image_sizes else (form, tables)

    return finish
