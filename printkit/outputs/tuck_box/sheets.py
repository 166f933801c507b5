"""The box on paper: the net with its panels, its cut and fold lines, and how to assemble it."""

from collections.abc import Sequence

from printkit.base.colors import BLACK, WHITE, Color
from printkit.base.findings import Findings
from printkit.base.richtext import Span
from printkit.base.units import MM, PAPERS, Size
from printkit.deck.model import Deck
from printkit.deck.settings import BoxSettings
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.book_format import BookFormat
from printkit.layout.rulebook.pages import lay_out_book
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.sheets.footer import Footer
from printkit.outputs.sheets.marks import lines
from printkit.outputs.sheets.options import SheetOptions, paper_name
from printkit.outputs.sheets.paper_use import PaperUse
from printkit.outputs.tuck_box.net import Line, Net, Panel, box_nets
from printkit.outputs.tuck_box.panels import Panels
from printkit.outputs.tuck_box.size import BoxSize, box_size, takes_rulebook
from printkit.scene import polygons
from printkit.scene.geometry import Rect, rotation, translation
from printkit.scene.items import Drawing, Group, Item, Page, Placed, Shape, Stroke

_BLEED = 1.5 * MM
_HEAD = 9 * MM
_GREY = Color(0.3, 0.3, 0.3)
_WORDS = TextStyle(font="sans", size=7, color=_GREY, leading=1.2)
_CUT = Stroke(BLACK, 0.45, cap="round")
_FOLD = Stroke(Color(0.0, 0.35, 0.75), 0.45, dash=(2.2, 2.2))
_STEPS = (
    "Score the dashed lines, cut the solid ones, and fold everything away from the print.",
    "Fold in the two lower flaps, then the lower glue flap, and glue the bottom onto it.",
)
_SEAMS = {
    1: "Glue the long flap inside the far side.",
    2: "Glue each part's long flap inside the narrow side of the other.",
}


def box_pages(
    deck: Deck, settings: BoxSettings, options: SheetOptions, renderer: FaceRenderer, findings: Findings
) -> list[Page]:
    """One sheet, or two if the net is too large for one. None, and an error, if a half is too."""
    size = _size(deck, settings, options, findings)
    placed = _on_paper(size, options.paper, options.margin)
    if not placed:
        larger = (name for name in ("a4", "legal", "a3") if _on_paper(size, PAPERS[name], options.margin))
        hint = (
            f"Use --paper {name}." if (name := next(larger, None)) else "Share the cards among several decks."
        )
        message = f"a box of {size} does not fit on {paper_name(options.paper)}, even in two parts"
        findings.error("box-too-large", message, None, hint)
        return []
    nets, paper_use = placed
    panels, typesetter = Panels(deck, renderer), renderer.typesetter
    footer, area = Footer(typesetter, deck.name), _area(paper_use)
    words = " ".join(map(deck.wording, (_STEPS[0], _SEAMS[len(nets)], _STEPS[1])))
    steps = [Span(f"{deck.wording('Print on card.')} ", bold=True), Span(words)]
    head = typesetter.paragraph(steps, _WORDS, area.width - 8 * MM).draw(
        area.x + 4 * MM, paper_use.margin + MM
    )
    pages = []
    for number, net in enumerate(nets, 1):
        x, y, width, height = net.bounds
        place = translation(area.x + (area.width - width) / 2 - x, area.y + (area.height - height) / 2 - y)
        items = [*_printed(net, panels, typesetter), *_lines(net.folds, _FOLD), *_lines(net.cuts, _CUT)]
        words = deck.wording("box of {size}", size=size)
        words += f" · {deck.wording('part {number} of 2', number=number)}" if len(nets) > 1 else ""
        pages.append(Page(paper_use.size, [*head, Group(items, place), footer.draw(paper_use, words)]))
    return pages


def _size(deck: Deck, settings: BoxSettings, options: SheetOptions, findings: Findings) -> BoxSize:
    form, book = BookFormat.of(deck, options.paper, options.rules_size, options.rules_fold), None
    if takes_rulebook(deck, form, findings):
        # Only its thickness matters here; its faults are reported when the rules are built.
        book = lay_out_book(deck, FaceRenderer(deck, Findings()), form, Findings())
    return box_size(deck, settings, form if book else None, len(book.in_reading_order) if book else 0)


def _on_paper(size: BoxSize, paper: Size, margin: float) -> tuple[list[Net], PaperUse] | None:
    for nets in (box_nets(size, 1), box_nets(size, 2)):
        for paper_use in (PaperUse(paper, margin, False), PaperUse(paper.turned(), margin, False)):
            room = _area(paper_use).grown(-_BLEED)
            if all(net.bounds.width <= room.width and net.bounds.height <= room.height for net in nets):
                return nets, paper_use
    return None


def _area(paper_use: PaperUse) -> Rect:
    return paper_use.area.widened((0, -_HEAD, 0, 0))


def _printed(net: Net, panels: Panels, typesetter: Typesetter) -> list[Item]:
    """Each panel runs on past its cuts, and stops where another begins."""
    bleeds: list[Item] = []
    items: list[Item] = []
    for panel in net.panels:
        if panel.role == "glue":
            items += _glue_flap(panel, typesetter)
            continue
        beyond = polygons.offset([panel.ring], _BLEED, sharp=True)
        others = [other.ring for other in net.panels if other is not panel]
        # Flaps come first, so that the walls' bleed lies over theirs.
        clip = polygons.outline_of(polygons.without(beyond, others))
        (bleeds if panel.role == "flap" else items).append(Group([_face(panel, panels)], clip=clip))
    return [*bleeds, *items]


def _face(panel: Panel, panels: Panels) -> Placed:
    """A side is drawn lying down, and reads from top to bottom. The lid reads from the front."""
    x, y, width, height = panel.bounds
    size = Size(height, width) if panel.role == "side" else Size(width, height)
    face: Drawing = panels.draw(panel.role, size, _BLEED)
    turn = rotation({"side": 90, "top": 180}.get(panel.role, 0))
    centred = translation(-size.width / 2, -size.height / 2).then(turn)
    return Placed(face, centred.then(translation(x + width / 2, y + height / 2)))


def _glue_flap(panel: Panel, typesetter: Typesetter) -> list[Item]:
    """Left white, since glue holds badly on ink."""
    x, y, width, height = panel.bounds
    label = typesetter.paragraph([Span(typesetter.wording("GLUE"))], _WORDS._replace(tracking=0.3))
    place = rotation(90 if height > width else 0).then(translation(x + width / 2, y + height / 2))
    return [Group(label.draw(-label.width / 2, -label.height / 2), place)]


def _lines(ends: Sequence[Line], stroke: Stroke) -> list[Item]:
    """With white beneath, to show on a dark box."""
    outline = lines(ends)
    return [
        Shape(outline, stroke=stroke._replace(color=WHITE, width=1.8 * stroke.width)),
        Shape(outline, stroke=stroke),
    ]
