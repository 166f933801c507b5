"""Choosing a look, and changing the boxes of its template."""

import re
from collections.abc import Callable
from itertools import dropwhile

from printkit.app.preview.boxes import SourceBox, source_boxes
from printkit.app.preview.editing import Change
from printkit.base.bundled.resources import bundled_templates
from printkit.base.findings import Problem
from printkit.deck.model import RESERVED_KEYS
from printkit.documents.document import Splice
from printkit.documents.edit import changed_on_disk
from printkit.documents.writers.template import Element, TemplateWriter, escaped
from printkit.jobs.editing.templates import choose_look, own_template
from printkit.layout.boxes.attributes import ELEMENTS
from printkit.scene.geometry import Rect

_NEW_BOXES = {
    "text": '<text at="top-left" x="16" y="38" width="32" size="12" bold="true" align="center">Text</text>',
    "image": '<image at="top-left" x="19" y="30" width="26" height="26" src="{{ art or \'icon:star\' }}"/>',
    "icon": '<icon at="top-left" x="26" y="38" width="12" height="12" name="star" color="{{ color }}"/>',
    "shape": '<shape at="top-left" x="22" y="34" width="20" height="20" kind="ellipse" fill="{{ color }}"/>',
}
_LAST_BLOCK_END = re.compile(r"\{%-?\s*endblock[\w\s]*-?%\}\s*\Z")


def choose(change: Change) -> None:
    name = str(change.given["name"])
    if change.snapshot.deck.options.template:
        hint = "Start the preview without it to choose a look here."
        raise Problem("cannot-edit", "--template beats any look that the deck names", hint)
    change.label = f"Use the look {name}"
    choose_look(change.draft, name if name in bundled_templates() else _own_file(change, name))


def copy_template(change: Change) -> None:
    change.label = "Copy the template"
    file = own_template(change.draft, change.card(change.given["key"]), bool(change.given.get("back")))
    change.answer["file"] = change.studio.name_of(file)


def set_box(change: Change) -> None:
    """`values` are attributes, `field` or `words` is what a text prints, and `rect` is where the box goes."""
    source, given = _selected(change), change.given
    values = {str(name): str(value).strip() for name, value in given.get("values", {}).items()}
    if values.keys() - ELEMENTS[source.box.spec.tag].keys():
        raise LookupError(values)
    if "rect" in given:
        rect = _rect(change, source)
        values |= source.placed_at(rect, bool(given.get("resized")))
        if _would_be_hidden(change, source, rect):
            values["front"] = "true"
    if "field" in given and source.box.spec.tag == "image":
        values["src"] = "{{ art }}" if given["field"] == "image" else _printing(given["field"])
    splices = source.writer.set_attributes(source.element, values)
    if source.box.spec.tag == "text" and given.keys() & {"field", "words"}:
        content = _printing(given["field"]) if "field" in given else escaped(str(given["words"]))
        splices.append(source.writer.set_content(source.element, content))
    change.label = "Move a box" if "rect" in given else f"Change {' and '.join(values) or 'what a box shows'}"
    _edit(change, source, lambda _: splices)


def remove_box(change: Change) -> None:
    source = _selected(change)
    if source.parent is None:
        raise Problem("cannot-edit", "the card itself cannot be removed", "Select a box inside it.")
    change.label = "Remove a box"
    _edit(change, source, lambda writer: [writer.remove(source.element)])


def add_box(change: Change) -> None:
    """On top of all the others, but for those in front."""
    card, back, draft = change.card(change.given["key"]), bool(change.given.get("back")), change.draft
    new, [root, *_] = _NEW_BOXES[change.given["tag"]], source_boxes(change.snapshot, card, back)
    change.label = "Add a box"
    file = own_template(draft, card, back)
    text = draft.open(file).text
    if text != root.writer.text and "{% block face %}" in text and (end := _LAST_BLOCK_END.search(text)):
        draft.splice(file, [Splice(end.start(), end.start(), f"{new}\n")])
        return
    change.draft = type(draft)(change.snapshot.deck)
    whole = Element(root.element.start, root.element.end or len(root.writer.text))
    _edit(change, root, lambda writer: [writer.add_child(whole, new)])


def _selected(change: Change) -> SourceBox:
    given = change.given
    boxes = source_boxes(change.snapshot, change.card(given["key"]), bool(given.get("back")))
    if not 0 <= (index := int(given["index"])) < len(boxes) or boxes[index].id != given["id"]:
        raise Problem("changed-on-disk", "the template has changed meanwhile", "Select the box again.")
    return boxes[index]


def _would_be_hidden(change: Change, source: SourceBox, rect: Rect) -> bool:
    """Whether a move puts the box under a larger one that is drawn later."""
    spec, old = source.box.spec, source.box.rect
    if spec.is_in_front or "front" in source.writer.attributes(source.element):
        return False
    boxes = source_boxes(change.snapshot, change.card(change.given["key"]), bool(change.given.get("back")))
    later = (each.box for each in boxes[int(change.given["index"]) + 1 :])
    covers = [
        box.bounds
        for box in dropwhile(lambda box: box.spec.depth > spec.depth, later)
        if (box.spec.fill is not None or box.spec.tag == "image")
        and box.rect.width * box.rect.height > rect.width * rect.height
    ]
    if spec.at is None:  # Its neighbours are about to close up over the place that it leaves.
        return bool(covers) and spec.tag != "image"
    return any(_overlap(cover, rect) and not _overlap(cover, old) for cover in covers)


def _overlap(one: Rect, other: Rect) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


def _edit(change: Change, source: SourceBox, splices: Callable[[TemplateWriter], list[Splice]]) -> None:
    card, back = change.card(change.given["key"]), bool(change.given.get("back"))
    file = own_template(change.draft, card, back, source.file)
    if change.draft.open(file).text != source.writer.text:
        raise changed_on_disk(file)
    change.draft.splice(file, splices(source.writer))
    if file != source.file:
        change.answer["copied"] = change.studio.name_of(file)


def _rect(change: Change, source: SourceBox) -> Rect:
    """The page gives the new bounds as shares of the card."""
    width, height = change.card(change.given["key"]).size
    wanted = [
        float(share) * side for share, side in zip(change.given["rect"], (width, height) * 2, strict=True)
    ]
    x, y, across, down = (
        own + new - old for own, new, old in zip(source.box.rect, wanted, source.box.bounds, strict=True)
    )
    return Rect(x, y, max(across, 2), max(down, 2))


def _printing(key: str) -> str:
    name = key.removeprefix("fields.")
    owner = "card.fields" if key != name and name in RESERVED_KEYS else "card"
    if re.search(r'["\\{}<>]', name):
        raise Problem("cannot-edit", f"a template cannot name the field '{name}'", "Rename the field.")
    return f"{{{{ {owner}.{name} }}}}" if name.isidentifier() else f'{{{{ {owner}["{name}"] }}}}'


def _own_file(change: Change, name: str) -> str:
    if not (name.endswith(".j2") and change.snapshot.deck.root.resolve(name).is_file()):
        raise Problem("missing-template", f"there is no template '{name}'")
    return name
