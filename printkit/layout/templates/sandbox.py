"""The Jinja environment in which a stranger's template can run no code and cannot run away."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial, wraps
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Undefined
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, LoopContext, TemplateReference
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Cycler, Namespace
from markupsafe import Markup

from printkit.base.findings import Problem
from printkit.base.limits import over_limit
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.richtext import RichText, escape_for_boxes
from printkit.layout.templates.budget import Budget, too_large
from printkit.layout.templates.filters import FILTERS, is_color, restyled
from printkit.layout.templates.instrument import Compiler
from printkit.layout.templates.own_words import OwnWords
from printkit.layout.templates.scope import Record
from printkit.layout.templates.twins import Twin, for_twins

# Left out: those that pad or wrap without bound, that cut text, that are random, or that serve web pages.
_JINJA_FILTERS = (
    "abs batch capitalize count d default dictsort e escape first float groupby int items last length list "
    "map max min reject rejectattr reverse round safe select selectattr slice sort string title unique "
    "wordcount"
)
_CONSTANT_TIME = {"abs", "count", "d", "default", "first", "last", "length", *FILTERS} - {
    "upper",
    "lower",
    "trim",
}
_TAKE_A_SIZE = {"batch", "slice", "round"}
_STEPS_FOR_A_MISTAKE = 10
_LARGEST_SIZE = 1000
_MOST_TRIMMED = 100
_TEXT_METHODS = (
    "capitalize casefold count endswith find isalnum isalpha isdigit islower isupper join lower lstrip "
    "partition removeprefix removesuffix replace rpartition rsplit rstrip split splitlines startswith strip "
    "title upper"
)
_METHODS: tuple[tuple[Any, frozenset[str]], ...] = (
    (str, frozenset(_TEXT_METHODS.split())),
    (Mapping, frozenset({"get", "items", "keys", "values"})),
    (list | tuple, frozenset({"count", "index", "grouper", "list"})),
)
_JINJA_OBJECTS = (LoopContext, Namespace, TemplateModule, TemplateReference, Cycler)
# XML cannot carry these. The first two are line breaks in some word processors' text.
_NOT_XML = re.compile("([\v\f])|[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SHORT_TEXT = 12


class _Namespace(Namespace):
    def __repr__(self) -> str:
        return "namespace"


def as_text(value: Any) -> str:
    """A value as a card shows it."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return _figure(value)
    if isinstance(value, int | Undefined):
        return str(value)
    what = value.kind if isinstance(value, Record) else f"a {type(value).__name__}"
    raise Problem(
        "template-error", f"{what} cannot be printed", "Print one of its values, or call it with ()."
    )


@lru_cache(maxsize=1024)
def _figure(number: float) -> str:
    return str(round(number, 10) + 0.0)


_escaped = lru_cache(maxsize=1024)(escape_for_boxes)


def without_controls(text: str) -> str:
    return _NOT_XML.sub(lambda found: "\u2028" if found[1] else "", text)


class Sandbox(ImmutableSandboxedEnvironment):
    code_generator_class = Compiler
    intercepted_binops = frozenset({"*", "**", "%", "+"})

    def __init__(self) -> None:
        super().__init__(undefined=StrictUndefined, autoescape=True, optimized=False)
        self.budget = Budget()
        self.own_words: OwnWords | None = None
        """Set for a translation."""
        self.unknown_names: dict[tuple[Position, str | None], Undefined] = {}
        self.step, self.weighed = self.budget.step, self.budget.weighed
        self.concat = self.budget.joined  # type: ignore[method-assign]  # Jinja joins output with it
        del self.globals["lipsum"]
        self.globals["namespace"] = _Namespace
        own = {"join": self._join, "replace": self._replace, "format": self._format, "sum": self._sum}
        filters = {name: self.filters[name] for name in _JINJA_FILTERS.split()} | FILTERS | own
        self.filters = {
            name: f if name in _CONSTANT_TIME else self._metered(name, f) for name, f in filters.items()
        }
        self.filters["length"] = self.filters["count"] = _length
        for name in ("first", "last"):
            self.filters[name] = for_twins(partial(self.filters[name], self))
        self.filters["title"] = for_twins(self.filters["title"])
        self.tests["color"] = is_color
        # Jinja's own would apply % to a text, with no budget.
        self.tests["divisibleby"] = lambda value, num: (value + 0) % num == 0
        self.tests["even"] = lambda value: (value + 0) % 2 == 0
        self.tests["odd"] = lambda value: (value + 0) % 2 == 1
        self.tests["in"] = self._metered("in", self.tests["in"])

    def printed(self, value: Any) -> str:
        """A value as the box language."""
        if type(value) is float:
            return _figure(value)
        if type(value) is str:
            if len(value) < _SHORT_TEXT:  # such as a colour; the steps bound how many there can be
                return _escaped(value)
            text = escape_for_boxes(value)
        elif self.own_words and isinstance(value, RichText):
            text = self._held(value, self.own_words)
        elif type(value) is RichText or type(value) is Markup:
            text = value.__html__()
        elif isinstance(value, list | tuple):
            text = ", ".join(map(self.printed, value))
        elif isinstance(value, dict):
            text = ", ".join(f"{self.printed(key)}: {self.printed(item)}" for key, item in value.items())
        elif isinstance(value, Undefined):
            # Going on lets one run show all the misspelt names.
            text = ""
            self.step(_STEPS_FOR_A_MISTAKE)
            self.unknown_names.setdefault((_printing_place(), value._undefined_name), value)
        else:
            text = as_text(value)
        self.budget.spend(len(text))
        return text

    def _held(self, text: RichText, own_words: OwnWords) -> str:
        if isinstance(text, Twin) and text.parts:
            return "".join(map(self.printed, text.parts))
        boxes = text.__html__()
        self.budget.spend(len(boxes))
        return own_words.hold(escape_for_boxes(text), boxes)

    def strung(self, parts: Sequence[Any]) -> str:
        """The ~ operator."""
        if any(isinstance(part, Markup | list | tuple | dict) or _is_styled(part) for part in parts):
            return Markup(self.budget.joined(map(self.printed, parts)))
        text = self.budget.joined(map(as_text, parts))
        if self.own_words and any(isinstance(part, Twin) for part in parts):
            shown = (part.translation if isinstance(part, Twin) else as_text(part) for part in parts)
            return Twin(text, self.budget.joined(shown), tuple(parts))
        return text

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is Record:
            if attribute in obj.data:
                return obj.data[attribute]
            if attribute in obj.blanks:
                return None
            if attribute != "get" and (obj.kind == "card" or attribute not in ("items", "keys", "values")):
                return _NoSuchField(obj=obj, name=attribute)
        elif type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if type(obj) is Record and isinstance(argument, str):
            return self.getattr(obj, argument)
        return super().getitem(obj, argument)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if isinstance(obj, _JINJA_OBJECTS):
            return not attr.startswith("_")
        return any(isinstance(obj, kind) and attr in names for kind, names in _METHODS)

    def wrap_str_format(self, value: Any) -> None:
        """Jinja would let str.format through, whose widths have no bound. The % operator serves instead."""

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        owner = getattr(__obj, "__self__", None)
        if isinstance(owner, str) and __obj.__name__ == "join":
            return __self._join(args[0], owner)
        if isinstance(owner, str) and __obj.__name__ == "replace":
            return __self._replace(owner, *args)
        if isinstance(owner, str) and __obj.__name__.endswith("strip"):
            _check_trimmed(args)
        __self.weighed((owner, args))
        return __self.weighed(super().call(__context, __obj, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if type(left) is not float and (type(right) is not float or operator == "%"):
            self.budget.check_operation(operator, left, right)
        return self.binop_table[operator](left, right)

    def _metered(self, name: str, function: Any) -> Callable[..., Any]:
        takes_a_size = name in _TAKE_A_SIZE

        @wraps(function)
        def metered(*args: Any, **kwargs: Any) -> Any:
            if takes_a_size and any(
                isinstance(size, int) and abs(size) > _LARGEST_SIZE for size in (*args[1:], *kwargs.values())
            ):
                raise too_large()
            if name == "trim":
                _check_trimmed((*args[1:], *kwargs.values()))
            self.weighed((args, list(kwargs.values())))
            result = function(*args, **kwargs)
            return self.weighed(list(result) if isinstance(result, Iterator) else result)

        return metered

    def _join(self, items: Any, d: Any = "", attribute: Any = None) -> str:
        values = self._picked(self.weighed(items), attribute)
        return self.strung([part for value in values for part in (d, value)][1:])

    def _replace(self, text: Any, old: Any, new: Any, count: int = -1) -> str:
        old, new = as_text(old), as_text(new)
        whole = as_text(text)
        self.budget.spend(len(whole) + whole.count(old) * len(new))
        if isinstance(new, Markup) and self.own_words and isinstance(text, Twin):
            boxes = text.__html__().replace(escape_for_boxes(old), self.own_words.released(str(new)), count)
            self.budget.spend(len(boxes))
            return Markup(self.own_words.hold(escape_for_boxes(text), boxes))
        if isinstance(new, Markup):
            return Markup(self.printed(text)).replace(escape_for_boxes(old), new, count)
        return restyled(text, lambda words: words.replace(old, new, count))

    def _format(self, pattern: str, *args: Any, **kwargs: Any) -> str:
        self.budget.check_operation("%", pattern, kwargs or args)
        return pattern % (kwargs or args)

    def _sum(self, items: Any, attribute: Any = None, start: float = 0) -> Any:
        return sum((value for value in self._picked(items, attribute) if value is not None), start + 0)

    def _picked(self, items: Any, attribute: Any) -> Iterator[Any]:
        return (item if attribute is None else self.getitem(item, attribute) for item in items)


def _length(value: Any) -> int:
    return len(value.translation if isinstance(value, Twin) else value)


def _printing_place() -> Position:
    for frame, line in traceback.walk_stack(sys._getframe()):
        if template := frame.f_globals.get("__jinja_template__"):
            return Position(Path(template.name), template.get_corresponding_lineno(line))
    return Position()


def _check_trimmed(arguments: Sequence[Any]) -> None:
    """Trimming takes time for each character of the text, times each to be trimmed."""
    if any(isinstance(characters, str) and len(characters) > _MOST_TRIMMED for characters in arguments):
        raise over_limit("the template trims too many different characters", str(_MOST_TRIMMED))


def _is_styled(value: object) -> bool:
    return isinstance(value, RichText) and any(
        span.bold or span.italic or span.icon or span.mark for span in value.spans
    )


class _NoSuchField(StrictUndefined):
    """Works its message out only if it is used: `default` and `is defined` need none."""

    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        record, name = self._undefined_obj, self._undefined_name or ""
        names = list(dict.fromkeys([*record.data, *record.blanks]))
        guess = did_you_mean(name, names) or f"It has: {listed(names, most=20) or 'nothing'}."
        return f"{record.kind} has no '{name}'\n{guess}"
