"""Finds, compiles and runs templates, and puts their failures at the template's own line."""

import re
import traceback
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from functools import lru_cache
from os.path import isfile  # Path.is_file raises for too long a name
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import Template, TemplateError, TemplateSyntaxError, UndefinedError, nodes
from jinja2.exceptions import SecurityError

from printkit.base.bundled.resources import TEMPLATES, bundled_templates
from printkit.base.files.root import Root
from printkit.base.files.textfile import QuotedLines, read_text
from printkit.base.findings import Findings, Problem
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.deck.looks import MAX_TEMPLATE_BYTES
from printkit.deck.translation.messages import Translation
from printkit.layout.templates.instrument import Instrumenter, descendants
from printkit.layout.templates.own_words import OwnWords
from printkit.layout.templates.sandbox import Sandbox
from printkit.layout.templates.scope import OWN_TO_A_CARD, SHARED_BY_CARDS, Record
from printkit.layout.templates.spans import SourceSpan, SpanFinder

SUFFIX = ".j2"
_CARD_MARKUP = re.compile(r"(?<![{#])\{(card\.\w+|icon:([\w-]+))\}(?![^{]{0,200}#\})")
_BUNDLED = Root(TEMPLATES)


class _Compiled(NamedTuple):
    code: CodeType
    place: Position
    source_spans: list[SourceSpan]
    names_the_card: bool
    names_the_set_mark: bool


class Templates(Sandbox):
    def __init__(self, root: Root, findings: Findings, translation: Translation | None = None) -> None:
        super().__init__()
        self._root, self._findings = root, findings
        self._by_name: dict[tuple[str, str | None], Template] = {}
        self._by_path: dict[Path, Template | Problem] = {}
        self._about: dict[Template, _Compiled] = {}
        self._without_card: dict[tuple[object, ...], tuple[str, Position]] = {}
        self._card_was_named = False
        self.set_mark_was_named = False
        """By the templates of the last face."""
        self.source_spans: list[SourceSpan] = []
        """Where each box stands in its template, by the number that the box carries."""
        self.own_words = OwnWords(translation, findings, self.source_spans) if translation else None

    @property
    def files(self) -> list[Path]:
        return list(self._by_path)

    def render(self, name: str, scope: Mapping[str, Any]) -> tuple[str, Position]:
        """The box language that a template writes for one face, and the template's file."""
        self.set_mark_was_named = False
        # Most backs never look at their card, and need not be written again for each.
        alike = name, *map(scope.__getitem__, SHARED_BY_CARDS)
        if alike in self._without_card:
            return self._without_card[alike]
        self.budget.reset()
        self._card_was_named = False
        template = self.get_template(name)
        place = self._about[template].place
        try:
            context = template.new_context({**self.globals, **scope}, shared=True)
            try:
                text = self.budget.joined(template.root_render_func(context))
            except Exception:
                self.handle_exception()
        except Exception as error:
            raise self._explain(error, scope, place) from None
        if self.own_words:
            text = self.own_words.translated(text, place)
        if not self._card_was_named and not self.unknown_names:
            self._without_card[alike] = text, place
        return text, place

    def mistakes(self, scope: Mapping[str, Any]) -> list[Problem]:
        """The names that the last face printed and that do not exist. Each is given once."""
        names, self.unknown_names = self.unknown_names, {}
        return [
            self._explain(UndefinedError(value._undefined_message), scope, place)
            for (place, _), value in names.items()
        ]

    def get_template(
        self, name: Any, parent: str | None = None, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        template = self._by_name.get((name, parent))
        if template is None:
            path = self._find(str(name), Path(parent) if parent else None)
            if path not in self._by_path:
                try:
                    self._by_path[path] = self._load(path)
                except Problem as problem:
                    self._by_path[path] = problem
            loaded = self._by_path[path]
            if isinstance(loaded, Problem):
                raise loaded.with_traceback(None)
            template = self._by_name[name, parent] = loaded
        self._card_was_named |= self._about[template].names_the_card
        self.set_mark_was_named |= self._about[template].names_the_set_mark
        return template

    def select_template(self, names: Any, parent: str | None = None, globals: Any = None) -> Template:
        raise Problem("template-error", "a template is named by one text, not by a list")

    def _find(self, name: str, parent: Path | None) -> Path:
        """A bare name is a bundled template. A file is looked for beside its user, the deck, and those."""
        bundled = TEMPLATES / (name if name.endswith(SUFFIX) else name + SUFFIX)
        candidates = []
        if name.endswith(SUFFIX) and not (parent and parent.is_relative_to(TEMPLATES)):
            if parent:
                with suppress(Problem):
                    candidates.append(self._root.resolve(name, parent.parent))
            if not (candidates and isfile(candidates[0])):
                candidates.append(self._root.resolve(name))
        is_bundled = not name.startswith(("/", "\\")) and "\0" not in name and _BUNDLED.holds(bundled)
        found = [path for path in (*candidates, *([bundled] if is_bundled else [])) if isfile(path)]
        if found:
            # A copy of classic.j2 that extends "classic.j2" means the bundled one.
            return next((path for path in found if path != parent), found[0])
        own = [path.relative_to(self._root.folder).as_posix() for path in self._root.folder.glob("*.j2")]
        hint = did_you_mean(name, [*own, *bundled_templates()])
        hint = (
            hint
            or f"Name a .j2 file in the deck's folder, or one of {listed(bundled_templates(), 20, 'or')}."
        )
        raise Problem("missing-template", f"there is no template '{name}'", hint)

    def _load(self, path: Path) -> Template:
        source = read_text(path, self._findings, limit=MAX_TEMPLATE_BYTES).text

        try:
            compiled = _compiled(source, path, len(self.source_spans))
        except TemplateSyntaxError as error:
            message = (error.message or "").partition(". ")
            hint = message[2] or self._syntax_hint(message[0])
            raise Problem(
                "template-error", _lowered(message[0]), hint, Position(path, error.lineno)
            ) from None
        except (RecursionError, SyntaxError, MemoryError):
            what = f"{path.name} nests too deeply"
            limit = f"{MAX_NESTING} levels, of which 20 may be loops"
            raise over_limit(what, limit, "Move a part into a macro.", Position(path)) from None
        except (TemplateError, ValueError) as error:
            raise Problem("template-error", _lowered(str(error)), None, Position(path)) from None
        for number, line in enumerate(source.split("\n"), 1):
            if found := _CARD_MARKUP.search(line):
                hint = (
                    f'In a template, write <icon name="{found[2]}"/>.'
                    if found[2]
                    else f"Write {{{{ {found[1]} }}}}."
                )
                place = Position(path, number, found.start() + 1, len(found[0]))
                self._findings.warning("card-markup", f"{found[0]} prints as typed here", place, hint)
        self.source_spans += compiled.source_spans
        template = Template.from_code(self, compiled.code, self.globals)
        self._about[template] = compiled
        return template

    def _syntax_hint(self, message: str) -> str:
        if message.startswith("No filter named"):
            guess = did_you_mean(message.split("'")[1], self.filters)
            return guess or f"The filters are {listed(sorted(self.filters), most=99)}."
        return "Check that each {{ has its }}, each {% its %}, and each quote its partner."

    def _explain(self, error: Exception, scope: Mapping[str, Any], place: Position) -> Problem:
        files = {str(path): path for path in self._by_path}
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename in files:
                place = Position(files[frame.f_code.co_filename], line)
        if isinstance(error, Problem):
            return error if error.position.file else Problem(error.code, error.message, error.hint, place)
        if isinstance(error, RecursionError):
            hint = "Look for a macro, include or extends that leads back to itself."
            return over_limit("the template calls itself without end", f"{MAX_NESTING} levels", hint, place)
        if isinstance(error, OverflowError):
            return over_limit("the template makes too large a number or range", "100,000", None, place)
        if isinstance(error, SecurityError):
            hint = "Templates can use the deck's values, Jinja's filters and the common methods of text."
            return Problem("template-error", _lowered(str(error)), hint, place)
        message, _, hint = str(error).partition("\n")
        if isinstance(error, UndefinedError) and message.endswith("' is undefined"):
            name = message.split("'")[1]
            guess = f"Did you mean 'card.{name}'?" if name in scope["card"] else did_you_mean(name, scope)
            hint = guess or f"A template sees {listed(list(scope), most=12)}."
        elif "NoneType" in message or "'None'" in message:
            blank = _blank_field(scope["card"], place)
            message = f"this card has no '{blank}'" if blank else message
            hint = (
                "This card lacks the field. Test it with {% if ... %}, or give it a default under [fields]."
            )
        message = message.replace("RichText", "text").replace("NoneType", "none").replace("'str'", "'text'")
        return Problem("template-error", _lowered(message), hint or "Check the values on this line.", place)


@lru_cache(maxsize=64)
def _compiled(source: str, path: Path, first_number: int) -> _Compiled:
    """Kept between decks, since the preview reads its deck anew at each keystroke."""
    sandbox, finder = Sandbox(), SpanFinder(source, path, first_number)
    tree = Instrumenter(finder).visit(sandbox.parse(source, str(path), str(path)))
    names = {node.name for node in descendants(tree) if type(node) is nodes.Name}
    code = sandbox.compile(tree.set_environment(sandbox), str(path), str(path))
    return _Compiled(
        code, Position(path), finder.spans, not names.isdisjoint(OWN_TO_A_CARD), "set_mark" in names
    )


def _blank_field(card: Record, place: Position) -> str | None:
    """A field that the card lacks, and that the template's line names."""
    line = QuotedLines().at(place) or ""
    return next((name for name in card.blanks if name not in card and name in line), None)


def _lowered(message: str) -> str:
    return message[:1].lower() + message[1:].rstrip(".")
