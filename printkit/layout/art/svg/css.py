"""Rewrites the CSS that browsers know and SVG renderers do not: variables, newer colours and transforms."""

import copy
import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from printkit.layout.art.svg.transforms import CSS_TRANSFORMS, as_attribute
from printkit.layout.art.svg.values import NeedsPixels

_NEWER = re.compile(
    r"(?<![\w-])(?:var|calc|(?:ok)?lab|(?:ok)?lch|hwb|color|color-mix|light-dark)\("
    r"|(?:rgb|hsl)a?\([^,)]{0,80}\)|rebeccapurple"
    r"|(?<![\w-])(?:transform(?:-origin|-box)?|rotate|scale|translate)\s*:",
    re.IGNORECASE,
)
_PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
_NOT_CSS = re.compile(r"href|id|class|d|points|style|title|(?:aria|data)-.*")
_COLOR_FUNCTION = re.compile(r"(?<![\w-])(?:(?:ok)?lab|(?:ok)?lch|hwb|color|rgba?|hsla?)\([^(),]{0,80}\)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\((?:[^()]|\([^()]*\))*\))*))?\)")
_MIX = re.compile(
    r"color-mix\(\s*in ([\w-]+)\s*,(.+?)(?:\s([\d.]+)%)?\s*,(?![^(]*\)[^)]*\))(.+?)(?:\s([\d.]+)%)?\s*\)"
)
_LONGEST_VALUE, _MOST_ROUNDS = 2000, 20


def modernize(tree: Element) -> list[str]:
    """Put the tree into SVG 1.1's terms. Gives the declarations that could not be."""
    texts = (
        text
        for element in tree.iter()
        for name, text in (*element.attrib.items(), ("", element.text if element.tag == "style" else ""))
        if name not in ("href", "d")
    )
    if not any(text and _NEWER.search(text) for text in texts):
        return []
    _inline_styles(tree)
    resolver = _Resolver(tree)
    resolver.resolve(tree, {})
    SubElement(tree, "defs").extend(resolver.copies)
    for element in reversed([*tree.iter()]):  # A group's box depends on the transforms inside it.
        resolver.write_out(element)
    return list(reversed(resolver.unknown))


def _declarations(content: Any) -> Iterator[tuple[bool, str, str]]:
    import tinycss2

    for found in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
        if found.type == "declaration":
            name = found.name if found.name.startswith("--") else found.lower_name
            yield found.important, name, tinycss2.serialize(found.value).strip()


def _inline_styles(tree: Element) -> None:
    """Give each element the winning declarations, as attributes whose names start with a colon."""
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for sheet in tree.iter("style"):
        for rule in tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                try:
                    selectors = cssselect2.compile_selector_list(rule.prelude)
                except cssselect2.SelectorError:
                    continue  # A browser, too, drops the rule.
                for selector in selectors:
                    matcher.add_selector(selector, list(_declarations(rule.content)))
        sheet.text = ""
    for wrapper in cssselect2.ElementWrapper.from_xml_root(tree).iter_subtree():
        element = wrapper.etree_element
        found = [one for _, _, pseudo, rule in matcher.match(wrapper) if not pseudo for one in rule]
        found += _declarations(element.get("style", ""))
        for _, name, value in sorted(found, key=lambda declaration: declaration[0]):
            element.set(f":{name}", value)


class _Resolver:
    def __init__(self, tree: Element) -> None:
        self._tree = tree
        self.unknown: dict[str, None] = {}
        self.copies: list[Element] = []
        used = {element.get("href", "")[1:] for element in tree.iter("use")}
        # Each <use> may give other values to the variables in what it shows.
        self._with_variables = {
            name: copy.deepcopy(element)
            for element in tree.iter()
            if (name := element.get("id")) and name in used
            if any("var(" in value for part in element.iter() for value in part.attrib.values())
        }

        # These are drawn only through their copies, so a variable may well be unset in them.
        stored = (part for store in (*tree.iter("defs"), *tree.iter("symbol")) for part in store.iter())
        self._patterns = {p for part in stored if part.get("id") in self._with_variables for p in part.iter()}

    def resolve(self, element: Element, variables: Mapping[str, str]) -> None:
        own = {name[1:]: element.attrib.pop(name) for name in list(element.attrib) if name.startswith(":--")}
        if own:
            both = {**variables, **own}
            variables = {**variables, **{name: _substituted(value, both) for name, value in own.items()}}
        for name, value in list(element.attrib.items()):
            if not _NOT_CSS.fullmatch(name) and (value := _substituted(value, variables)) != element.get(
                name
            ):
                element.set(name, value)
        if (
            element.tag == "use"
            and (shown := self._with_variables.get(element.get("href", "")[1:])) is not None
        ):
            self.copies.append(twin := copy.deepcopy(shown))
            twin.set("id", f"printkit-copy-{len(self.copies)}")
            element.set("href", f"#{twin.get('id')}")
            self.resolve(twin, variables)
        for child in element:
            self.resolve(child, variables)

    def write_out(self, element: Element) -> None:
        element.attrib.pop("style", None)
        style = {name[1:]: element.attrib.pop(name) for name in list(element.attrib) if name.startswith(":")}
        moves = {name: style.pop(name) for name in CSS_TRANSFORMS if name in style}
        for values in (element.attrib, style):
            for name, value in list(values.items()):
                if name in _PAINTS and not value.startswith("url(") and _NEWER.search(value):
                    values[name] = value = _in_srgb(value) or value
                elif name == "filter":
                    values[name] = value = _COLOR_FUNCTION.sub(
                        lambda found: _in_srgb(found[0]) or found[0], value
                    )
                if not _NOT_CSS.fullmatch(name) and "url(" not in value and _NEWER.search(value):
                    del values[name]
                    if element not in self._patterns:
                        self.unknown[f"{name}: {value[:40]}"] = None
        if style:
            element.set("style", ";".join(f"{name}:{value}" for name, value in style.items()))
        try:
            if moves:
                element.set("transform", as_attribute(moves, element, self._tree))
                element.attrib.pop("transform-origin", None)
        except NeedsPixels:
            self.unknown["; ".join(f"{name}: {value[:40]}" for name, value in moves.items())] = None


def _substituted(value: str, variables: Mapping[str, str]) -> str:
    def replacement(match: re.Match[str]) -> str:
        return variables.get(match[1], match[0] if match[2] is None else match[2].strip())

    for _ in range(_MOST_ROUNDS):
        if "var(" not in value or len(value) > _LONGEST_VALUE:
            break
        longer = _VARIABLE.sub(replacement, value)
        if longer == value or len(longer) > _LONGEST_VALUE:
            break
        value = longer
    return value


def _in_srgb(typed: str) -> str | None:
    from coloraide import Color

    if len(typed) > _LONGEST_VALUE // 10:
        return None
    if light := re.fullmatch(r"light-dark\(\s*([^,(]+(?:\([^()]*\))?)\s*,.*\)", typed):
        typed = light[1]  # Paper is light.
    try:
        if mix := _MIX.fullmatch(typed):
            second = float(mix[5]) if mix[5] else 100 - float(mix[3] or 50)
            color = Color(mix[2].strip()).mix(mix[4].strip(), second / 100, space=mix[1])
        else:
            color = Color(typed.strip())
        return str(color.convert("srgb").clip().to_string(hex=True))
    except (ValueError, ArithmeticError):
        return None
