"""What a template declares about itself, and the deck's [look] table, which restyles it.

The declaration is TOML in a Jinja comment that starts with [look]. A template also has the declarations of
those that it extends or includes.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from os.path import isfile, relpath
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from printkit.base.bundled.font_names import BUNDLED_FONTS
from printkit.base.bundled.resources import TEMPLATES, bundled_templates
from printkit.base.colors import parse_color
from printkit.base.files.textfile import read_text
from printkit.base.findings import Problem
from printkit.base.names import choice_hint, did_you_mean
from printkit.base.positions import Position
from printkit.deck.kinds import is_finite, shown
from printkit.deck.model import Deck

DEFAULT_LOOK = "classic"
MAX_TEMPLATE_BYTES = 1_000_000
_DECLARATION = re.compile(r"\{#-?\s*(\[look\]\s.*?)-?#\}", re.DOTALL)
_USES = re.compile(r"""\{%[-+]?\s*(?:extends|include)\s+["']([^"'\n]+)["']""")
_MOST_TEMPLATES = 50
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("color", "font", "field", "icon", "text"), (str,)),
    "number": (int, float),
    "boolean": (bool,),
}


class LookSetting(NamedTuple):
    type: str
    about: str
    default: Any = None


USUAL_SETTINGS = {
    "color": LookSetting("color", "One colour for all cards, in place of each type's."),
    "back_color": LookSetting("color", "The colour of the back, the rulebook and cards without a type."),
    "paper": LookSetting("color", "The colour behind the text."),
    "ink": LookSetting("color", "The colour of the text."),
    "accent": LookSetting("color", "The colour of lines, badges and ornament."),
    "title_font": LookSetting("font", "The font of names and large figures."),
    "text_font": LookSetting("font", "The font of the text."),
    "text_size": LookSetting("number", "The size of the text on a poker card, in points."),
    "emblem": LookSetting("icon", "The icon on the back."),
    "cost": LookSetting("field", "The field for the badge in a corner."),
    "attack": LookSetting("field", "The field for the left of the foot."),
    "defense": LookSetting("field", "The field for the right of the foot."),
    "points": LookSetting("field", "The field for the middle of the foot."),
    "subtitle": LookSetting("field", "The field that follows the type."),
    "footnote": LookSetting("field", "The field for the small print."),
    "rank": LookSetting("field", "The field for the corner index."),
    "suit": LookSetting("field", "The field for the suit below the index."),
}


@dataclass(frozen=True)
class Look:
    name: str
    kind: str = "own"
    """It is "card" for one that takes any list."""
    about: str = ""
    back: str = ""
    """The template for the deck's default back."""
    settings: Mapping[str, LookSetting] = field(default_factory=dict)
    rulebook: Mapping[str, Any] = field(default_factory=dict)
    is_bundled: bool = False

    def as_json(self) -> dict[str, Any]:
        settings = [{"name": name, **setting._asdict()} for name, setting in self.settings.items()]
        return {"name": self.name, "kind": self.kind, "about": self.about, "settings": settings}

    def values(self, deck: Deck) -> dict[str, Any]:
        """Each setting, as the deck has it or else by default."""
        values = {name: setting.default for name, setting in self.settings.items()}
        for name, font in (("title_font", "title"), ("text_font", "body")):
            if font in deck.fonts or not values.get(name):
                values[name] = font
        if deck.color_is_typed or not values.get("back_color"):
            values["back_color"] = deck.color
        for name, value in deck.look.items():
            if name in self.settings and _mistake(self.settings[name], value, deck) is None:
                values[name] = value
        return values


def bundled_looks() -> list[Look]:
    """The looks that take any list come first."""
    looks = [_look(name, TEMPLATES / f"{name}.j2", None) for name in bundled_templates()]
    return sorted(looks, key=lambda look: (look.kind != "card", look.name != DEFAULT_LOOK))


def look_of(deck: Deck, template: str | None = None) -> Look:
    """That of the template; by default, of the deck's own. Raises Problem for a faulty declaration."""
    name = (deck.template if template is None else template) or DEFAULT_LOOK
    path = _find(name, None, deck)
    return _look(name, path, deck) if path else Look(name)


def look_if_sound(deck: Deck, template: str | None = None) -> Look:
    """For a caller that leaves it to the drawing to report a faulty template."""
    try:
        return look_of(deck, template)
    except Problem:
        return Look(template or deck.template)


def default_back(deck: Deck) -> str:
    """The template for cards that name no back. An expansion has that of its first base."""
    first = deck.bases[-1] if deck.base else deck
    name = look_if_sound(first).back or "back"
    if deck.base and (path := _find(name, None, first)) and not path.is_relative_to(TEMPLATES):
        return Path(relpath(path, deck.root.folder)).as_posix()
    return name


def with_template(deck: Deck, template: str) -> Deck:
    """A copy of the deck in which every card has this template. Pieces keep theirs."""
    if _find(template, None, deck) is None:
        hint = did_you_mean(template, bundled_templates()) or "`printkit templates` lists the bundled ones."
        raise Problem("missing-template", f"there is no template '{template}'", hint, Position(deck.path))
    return replace(deck, template=template, cards=[replace(card, template=template) for card in deck.cards])


def templates_used(deck: Deck, template: str) -> dict[Path, tuple[Path | None, str]]:
    """The template's file and those that it builds on, each with the file that names it and that name."""
    found: dict[Path, tuple[Path | None, str]] = {}
    pending: list[tuple[Path | None, str]] = [(None, template)]
    while pending and len(found) < _MOST_TEMPLATES:
        user, name = pending.pop()
        if (path := _find(name, user, deck)) and path not in found:
            found[path] = user, name
            pending += [
                (path, other) for other in _USES.findall(read_text(path, limit=MAX_TEMPLATE_BYTES).text)
            ]
    return found


def check_look_table(deck: Deck) -> None:
    templates = dict.fromkeys([deck.template, *(card.template for card in deck.cards)])
    declared = {k: v for name in templates for k, v in look_if_sound(deck, name).settings.items()}
    for name, value in deck.look.items():
        where = deck.origin / "look" / name
        if name not in declared:
            hint = did_you_mean(name, declared) or "`printkit templates --format json` lists each look's."
            message = f"the template {deck.template or DEFAULT_LOOK} has no setting '{name}'"
            deck.findings.warning("unknown-setting", message, where, hint)
        elif problem := _mistake(declared[name], value, deck):
            deck.findings.problem(problem, where)


def _mistake(setting: LookSetting, value: Any, deck: Deck) -> Problem | None:
    if type(value) not in _TYPES[setting.type] or (setting.type == "number" and not is_finite(value)):
        hints = {"number": "Write it without quotes.", "boolean": "Write true or false."}
        message = f"this setting takes a {setting.type}, not {shown(value)}"
        return Problem("bad-value", message, hints.get(setting.type, "Write it in quotes."))
    if setting.type == "color":
        try:
            parse_color(value)
        except Problem as problem:
            return problem
    elif setting.type == "font" and value not in (fonts := ["body", "title", *BUNDLED_FONTS, *deck.fonts]):
        return Problem("missing-font", f"there is no font '{value}'", choice_hint(value, fonts))
    elif setting.type == "field" and value and not any(value in card.fields for card in deck.cards):
        fields = list({name: None for card in deck.cards for name in card.fields})
        hint = did_you_mean(value, fields) or 'Name one of your fields, or write "" to leave the place empty.'
        return Problem("bad-value", f"no card has the field '{value}'", hint)
    return None


def _find(name: str, user: Path | None, deck: Deck | None) -> Path | None:
    if deck and name.endswith(".j2") and not (user and user.is_relative_to(TEMPLATES)):
        for folder in (user.parent, None) if user else (None,):
            with suppress(Problem):
                if isfile(path := deck.root.resolve(name, folder)) and path != user:
                    return path
    bundled = TEMPLATES / f"{name.removesuffix('.j2')}.j2"
    return bundled if re.fullmatch(r"[\w-]+(/[\w-]+)?(\.j2)?", name) and isfile(bundled) else None


def _look(name: str, path: Path, deck: Deck | None) -> Look:
    tables: dict[Path, dict[str, Any]] = {}
    pending = [path]
    while pending and len(tables) < _MOST_TEMPLATES:
        file = pending.pop()
        if file not in tables:
            tables[file], used = _read(read_text(file, limit=MAX_TEMPLATE_BYTES).text, file)
            pending += filter(None, (_find(other, file, deck) for other in used))
    own, all_tables = tables[path], list(reversed(tables.values()))
    return Look(
        name,
        kind=str(own.get("kind", "own")),
        about=str(own.get("about", "")),
        back=next((str(table["back"]) for table in tables.values() if "back" in table), ""),
        settings={key: value for table in all_tables for key, value in table["settings"].items()},
        rulebook={key: value for table in all_tables for key, value in table.get("rulebook", {}).items()},
        is_bundled=path.is_relative_to(TEMPLATES),
    )


@lru_cache(maxsize=128)
def _read(source: str, path: Path) -> tuple[dict[str, Any], list[str]]:
    """A template's own declaration, and the names of the templates that it uses."""
    found = _DECLARATION.match(source)
    table: dict[str, Any] = {"settings": {}}
    if found:
        try:
            table |= tomli.loads(found[1])["look"]
            table["settings"] = {key: _setting(key, given) for key, given in table["settings"].items()}
            table["rulebook"] = dict(table.get("rulebook", {}))
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            hint = 'Write TOML, with each setting like glow = { type = "color", default = "gold" }.'
            message = f"the [look] comment cannot be read: {error}"
            raise Problem("template-error", message, hint, Position(path, 1)) from None
    return table, _USES.findall(source)


def _setting(name: str, given: Any) -> LookSetting:
    usual = USUAL_SETTINGS.get(name)
    if usual and not isinstance(given, dict):
        given = {"type": usual.type, "about": usual.about, "default": None if given == "" else given}
    kind = given.get("type") if isinstance(given, dict) else None
    if kind not in _TYPES:
        raise ValueError(f"'{name}' needs a type, one of {', '.join(_TYPES)}")
    if usual and kind != usual.type:
        raise ValueError(f"'{name}' is a usual setting, and must be a {usual.type}")
    if (default := given.get("default")) is not None and type(default) not in _TYPES[kind]:
        raise ValueError(f"the default of '{name}' is not a {kind}")
    return LookSetting(kind, str(given.get("about", "")), default)
