"""The manual names all that the product has, and nothing that it lacks."""

import re
from urllib.parse import unquote, urlsplit

import pytest

import printkit
from docs import commands
from printkit.base.bundled.font_names import BUNDLED_FONTS
from printkit.base.bundled.resources import ASSETS, TEMPLATES, bundled_templates
from printkit.layout.boxes.attributes import ELEMENTS, INLINE
from printkit.layout.rulebook.reading.directives import DIRECTIVES
from printkit.layout.templates.sandbox import _METHODS, Sandbox
from printkit.layout.templates.scope import Scopes
from tests.compatibility.promises import command_tree
from tests.compatibility.test_every_feature import choices_of
from tests.manual.pages import PAGES, PROJECT, anchors_of, text_of, tokens_of

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
FLAGS = {
    name: [option.opts for option in command.params if option.param_type_name == "option"]
    for name, command in command_tree().commands.items()
}


def code_in(text):
    return [token.content for token in tokens_of(text) if token.type == "code_inline"]


def row_of(page, first_cell):
    (row,) = (line for line in text_of(page).splitlines() if line.startswith(f"| {first_cell} |"))
    return row


def links_of(page):
    tokens = tokens_of(text_of(page))
    targets = (urlsplit(token.attrGet("href") or token.attrGet("src") or "http:") for token in tokens)
    return [
        ((PAGES[page].parent / unquote(url.path)).resolve() if url.path else PAGES[page], url.fragment)
        for url in targets
        if not url.scheme
    ]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in links_of(page):
        assert path.exists() and path.is_relative_to(PROJECT), path
        assert not anchor or anchor in anchors_of(path.read_text("utf-8")), f"{path.name}#{anchor}"


def test_every_picture_is_shown():
    assert (
        set(PROJECT.glob("docs/images/*")) - {path for page in PAGES for path, _ in links_of(page)} == set()
    )


def test_the_readme_leads_to_every_page():
    linked = {path for path, _ in links_of("README.md")}
    assert [name for name, path in PAGES.items() if path not in linked] == ["README.md"]


def test_the_page_of_commands_is_current_and_has_every_flag():
    assert text_of("commands.md") == commands.page(), "run python -m docs.commands"
    for section in text_of("commands.md").split("### `printkit ")[1:]:
        name = re.match(r"\w+", section)[0]
        assert {flag for flag, *_ in FLAGS[name]} <= set(FLAG.findall(section)), name


@pytest.mark.parametrize("page", PAGES)
def test_commands_and_flags_in_the_prose_exist(page):
    known = {name: {"--help", *(flag for names in flags for flag in names)} for name, flags in FLAGS.items()}
    for code in code_in(text_of(page)):
        first, *_ = code.removeprefix("printkit ").split() or [""]
        if first in known:
            assert set(FLAG.findall(code)) <= known[first], code
        elif first.startswith("--") and page != "benchmarks.md":
            assert set(FLAG.findall(code)) <= {"--version"}.union(*known.values()), code


def test_every_element_attribute_and_choice_of_boxes_is_told():
    told = set(code_in(text_of("templates.md")))
    told |= {code.partition("=")[0] for code in told}
    headings = " ".join(re.findall(r"(?m)^### .*", text_of("templates.md")))
    assert [tag for tag in ELEMENTS if f"`<{tag}>`" not in headings] == []
    assert [tag for tag in INLINE if not {f"<{tag}>", f"<{tag}/>"} & told] == []
    for attributes in (*ELEMENTS.values(), *INLINE.values()):
        assert {
            word for name, parse in attributes.items() for word in (name, *choices_of(parse))
        } - told == set()


def test_the_filters_functions_methods_and_names_are_those_that_templates_have():
    page, sandbox = text_of("templates.md"), Sandbox()

    def listed(*kinds):
        return {name for kind in kinds for name in code_in(row_of("templates.md", kind))}

    assert listed("filters") | set(re.findall(r"`(?:color|cut) \\\| (\w+)", page)) == set(sandbox.filters)
    assert listed("functions") == set(sandbox.globals)
    assert listed("methods of text", "of a table", "of a list") == {
        name for _, names in _METHODS for name in names
    }
    deck = printkit.load_deck("4-walls")
    scope = Scopes(deck).of(deck.cards[0], "")
    assert {*scope, *scope["deck"]} <= set(code_in(page))


@pytest.mark.parametrize("name", bundled_templates())
def test_a_bundled_templates_blocks_are_told(name):
    blocks = re.findall(r"{% block (\w+)", (TEMPLATES / f"{name}.j2").read_text("utf-8"))
    if "face" in blocks:
        told = code_in(row_of("templates.md", "the other looks but `full-art`"))
        assert set(blocks) | {"index"} == set(told) - {"full-art", "playing"}
        assert name in code_in(text_of("looks.md"))
    else:
        assert code_in(row_of("templates.md", f"`{name}`").split("|")[3]) == blocks


def test_every_directive_and_its_keys_are_told():
    told = {re.sub(r" = .*|[][]", "", code) for code in code_in(text_of("rulebooks.md"))}
    assert {word for name, (_, keys) in DIRECTIVES.items() for word in (name, *keys)} - told == set()


def test_every_name_of_the_api_is_told():
    told = {code.partition("(")[0] for code in code_in(text_of("python-api.md"))}
    assert set(printkit.__all__) - told == set()


def test_every_package_is_in_the_architecture():
    packages = {path.parent.name for path in PROJECT.glob("printkit/*/__init__.py")}
    assert packages - set(code_in(text_of("architecture.md"))) == set()


def test_every_bundled_font_and_licence_is_credited():
    assert set(BUNDLED_FONTS) <= set(code_in(text_of("CREDITS.md")))
    assert {path.resolve() for path in ASSETS.rglob("LICENSE*")} <= {
        path for path, _ in links_of("CREDITS.md")
    }
