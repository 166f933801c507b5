"""Every key of a deck file. The loader reads by these definitions, and the JSON Schema is made from them."""

import re
from typing import get_args

from printkit.base.bundled.font_names import BUNDLED_FONTS
from printkit.base.colors import parse_color
from printkit.base.findings import Problem
from printkit.base.languages import language_tag
from printkit.base.units import (
    CARD_SIZES,
    MM,
    PAPERS,
    parse_length,
    parse_place,
    parse_rules_size,
    parse_size,
)
from printkit.deck.kinds import Anything, Choice, Key, Kind, ListOf, Scalar, Table, TableOr
from printkit.deck.model import AmountStyle, Badge
from printkit.deck.settings import Marks, ReleaseBacks, ReleasePart, RulesFold

_LONGEST_LENGTH = 100 * MM


def _path(typed: str) -> str:
    if re.search(r"[\x00-\x1f]", typed):
        hint = "In double quotes a backslash starts an escape, such as \\n or \\t. Use / between folders."
        raise Problem("bad-value", f"the path {typed!r} holds a control character", hint)
    return typed.strip()


def _length(typed: str | float, longest: float = _LONGEST_LENGTH) -> float | None:
    length = parse_length(typed)
    return length if 0 <= length <= longest else None


def _count(typed: float) -> int | None:
    return int(typed) if typed >= 0 and typed == int(typed) else None


def _shape(typed: str) -> str | None:
    if typed.strip().lower().endswith(".svg"):
        return _path(typed)
    name = {"circle": "round", "oval": "round", "hex": "hexagon"}.get(typed, typed)
    return name if name in _SHAPES else None


_SHAPES = ("rectangle", "round", "hexagon")
_QUOTES = "Put it in quotes."
ANYTHING = Anything()
WORDS = Scalar((str, int), "text", _QUOTES, str)
NAME = Scalar((str, int), "text", _QUOTES, lambda typed: str(typed).strip())
PATH = Scalar((str,), "a name in quotes", 'Write it like "art/rat.png".', _path)
FILE = Scalar((str,), "a file's name", _QUOTES, lambda typed: _path(typed) or None, {"minLength": 1})
BOOLEAN = Scalar((bool,), "true or false", "Write true or false, without quotes.")
NUMBER = Scalar((int, float), "a number", "Write it without quotes, like 3 or 1.5.")
COUNT = Scalar(
    (int, float),
    "a whole number, 0 or more",
    "Write it without quotes, like count = 3.",
    _count,
    {"type": "integer", "minimum": 0},
)
COLOR = Scalar((str,), "a colour", 'Write it like "#7a4b2a".', lambda typed: parse_color(typed).hex[:7])
SIZE = Scalar(
    (str,), "a size", 'Write it like "poker" or "63x88mm".', parse_size, {"examples": [*CARD_SIZES]}
)
RULES_SIZE = Scalar(
    (str,),
    "a size",
    'Write it like "cards", "poker" or "90x130mm".',
    parse_rules_size,
    {"examples": ["cards", *CARD_SIZES]},
)
LENGTH = Scalar((str, int, float), "a length from 0 to 100 mm", 'Write it like 3 or "0.125in".', _length)
STACK = Scalar(
    (str, int, float),
    "a length from 0 to 500 mm",
    'Write it like 18 or "0.7in".',
    lambda typed: _length(typed, 500 * MM),
)
SHAPE = Scalar(
    (str,),
    '"rectangle", "round", "hexagon" or an SVG file',
    'For rounded corners, set corner_radius = "3mm".',
    _shape,
    {"examples": [*_SHAPES]},
)
FOCUS = Scalar((str,), "two shares, across and down", 'Write it like "50% 20%".', parse_place)
REASON = Scalar((str,), "some words", "Say why, for the next reader.", lambda typed: typed.strip() or None)
PLAIN = Scalar((str, int, float, bool), "text, a number, true or false", _QUOTES)
LANGUAGE = Scalar((str,), "a language's tag", 'Write it like "fr".', language_tag)
WORD_LIST = ListOf(WORDS, 'Write it like ["one", "two"].', or_one=True)
OWN_NAMES = Table(others=ANYTHING)


def _tables(name: str, table: Kind, description: str) -> dict[str, Key]:
    return {
        name: Key(ListOf(table, f"Start each one with [[{name}]], in two pairs of brackets."), description)
    }


WAIVER = Table(
    {
        "code": Key(NAME, "The code of the findings to silence.", required=True),
        "reason": Key(REASON, "Why they do not apply.", required=True),
        "words": Key(WORDS, "Silence only the findings whose message holds these words."),
    }
)
_CUT = {
    "shape": Key(SHAPE, "The outline to cut along."),
    "corner_radius": Key(LENGTH, "How much the corners of a rectangle or a hexagon are rounded."),
}
SETTINGS = Table(
    {
        **_CUT,
        "focus": Key(FOCUS, 'The point of the image to keep in view, such as "50% 20%".'),
        "image_bleed": Key(LENGTH, "The bleed that the card's own image already has."),
        "reminders": Key(BOOLEAN, "Whether the card's keywords print their reminder text."),
        "waive": Key(ListOf(WAIVER, "", or_one=True), "Findings to silence for this card."),
    }
)
_LOOK = {
    "template": Key(PATH, "A bundled template's name, or a .j2 file."),
    "back": Key(PATH, 'An image or a template for the back, or "none".'),
    "size": Key(SIZE, 'A named size, or a measure such as "63x88mm".'),
}
_INHERITED = {
    "text": Key(WORDS, "The rules text: **bold**, *italic*, [[Card]], {value}, {card.field}, {icon:name}."),
    "flavor": Key(WORDS, "Words that set the mood and carry no rule."),
    "image": Key(PATH, 'A picture\'s file, or "icon:NAME".'),
    **_LOOK,
    "pile": Key(NAME, 'The pile that the card starts in; "draw" by default.'),
    "fields": Key(OWN_NAMES, "Your own fields, also those named like a reserved key."),
    "printkit": Key(SETTINGS, "Further settings of printkit's."),
}
CARD_KEYS = {
    "id": Key(NAME, "Follows the card through a rename. By default, its name as a slug."),
    "name": Key(NAME, "The card's name."),
    "type": Key(NAME, "The card's type, which gives it a colour and defaults."),
    "count": Key(COUNT, "How many copies to print; 0 leaves the card out."),
    **_INHERITED,
}
CARD = Table(CARD_KEYS, ANYTHING, is_card=True)
COMBINATION = Table(
    {
        **CARD_KEYS,
        "each": Key(
            Table(others=ListOf(TableOr(CARD, PLAIN), 'Write it like each.suit = ["Cups", "Swords"].')),
            "Lists of choices. A card is made for every way of taking one from each.",
            required=True,
        ),
        **_tables("special", CARD, "Keys for the cards that have the choices named here."),
    },
    ANYTHING,
)
TYPE = Table(
    {
        "color": Key(COLOR, "The type's colour. By default, one that differs from the others."),
        "icon": Key(PATH, "The name of the type's icon."),
        "given_only": Key(BOOLEAN, "Its cards enter play only when another card names them."),
        **_INHERITED,
    },
    unknown_hint="A default for a field of your own goes under fields, like fields.cost = 1.",
)
FIELD = Table(
    {
        "type": Key(Choice(("text", "integer", "number", "boolean", "list", "any")), "The kind of value."),
        "label": Key(WORDS, "What the bundled templates call the field."),
        "min": Key(NUMBER, "The lowest value allowed."),
        "max": Key(NUMBER, "The highest value allowed."),
        "choices": Key(ListOf(PLAIN, 'Write it like ["common", "rare"].'), "The values allowed."),
        "default": Key(ANYTHING, "The value of a card that has none."),
        "required": Key(BOOLEAN, "Whether each card must have the field."),
        "show": Key(BOOLEAN, "Whether the bundled templates print the field."),
        "role": Key(
            Choice(("working", "color", "icon")),
            "A working note that players never see, the card's colour, or the icon that is its art.",
        ),
        "types": Key(WORD_LIST, "The card types that have the field."),
        "translates": Key(NAME, "The key or field of which this one holds a translation."),
        "language": Key(LANGUAGE, "The language of that translation."),
    }
)
TERM = Table(
    {
        "means": Key(WORDS, "The definition, for the glossary.", required=True),
        "instead_of": Key(WORD_LIST, "Words that cards and rules should not use for it."),
    }
)
SYMBOL = TableOr(
    Table(
        {
            "icon": Key(PATH, "An icon's name, or a picture's file."),
            "letters": Key(NAME, "What to draw in place of an icon."),
            "color": Key(COLOR, "The colour of the badge, or of an icon without one."),
            "badge": Key(Choice(get_args(Badge)), "The shape behind the icon."),
            "amount": Key(Choice(get_args(AmountStyle)), "How an amount is drawn."),
            "typed": Key(WORD_LIST, 'Your own notations, such as "W" or "$#"; # stands for the amount.'),
            "words": Key(BOOLEAN, 'Whether "3 wood" is read as the symbol without brackets.'),
            "fields": Key(WORD_LIST, "The fields whose numbers are amounts of this symbol."),
            "name": Key(NAME, "What it is called in words, if not by its key."),
            "plural": Key(NAME, "What several are called."),
            "means": Key(WORDS, "The definition, for the glossary."),
        }
    ),
    PATH,
)
KEYWORD = TableOr(
    Table(
        {
            "reminder": Key(WORDS, "Printed once on each card with the keyword; {amount} is its number."),
            "means": Key(WORDS, "A fuller definition, for the glossary."),
            "forms": Key(WORD_LIST, 'Other forms of the word, such as ["Stuns", "Stunned"].'),
            "color": Key(COLOR, "The colour of the word."),
        }
    ),
    WORDS,
)
NUMBERING = Scalar(
    (bool, str),
    'true, false or a pattern with #, such as "##/##"',
    "The first run of # is the card's number, and the second their total.",
    lambda typed: typed if isinstance(typed, bool) or ("#" in typed and len(typed) <= 60) else None,
)
SOURCE = Table(
    {
        "file": Key(FILE, "A spreadsheet or other card list, or a Google Sheet's link.", required=True),
        "sheet": Key(WORDS, 'The workbook\'s sheet, or "all".'),
        "encoding": Key(WORDS, "The text encoding."),
        "map": Key(Table(others=WORDS), 'The columns that hold keys, such as { name = "Titre" }.'),
        "markup": Key(BOOLEAN, "Whether its cells use card markup."),
        "show": Key(WORD_LIST, 'Columns to print although they look like working columns, or "all".'),
        "hide": Key(WORD_LIST, "Columns to keep off the cards, and from the players."),
    }
)
FONT = TableOr(
    Table(
        {
            "regular": Key(FILE, "The upright font's file.", required=True),
            "bold": Key(FILE, "The bold font's file."),
            "italic": Key(FILE, "The italic font's file."),
            "bold_italic": Key(FILE, "The bold italic font's file."),
        }
    ),
    Scalar((str,), "a bundled family or a font's file", _QUOTES, _path, {"examples": [*BUNDLED_FONTS]}),
)
FONTS = Table(
    {
        "body": Key(FONT, "The font of running text."),
        "title": Key(FONT, "The font of names and headings."),
        "fallback": Key(ListOf(FONT, "", or_one=True), "Fonts for the characters that the others lack."),
    },
    FONT,
)
PRINT = Table(
    {
        "bleed": Key(LENGTH, "How far colour runs past the cut."),
        "gap": Key(LENGTH, "The room between cards."),
        "margin": Key(LENGTH, "The room at the paper's edge."),
        "marks": Key(Choice(get_args(Marks)), "The style of the cut marks."),
        "back_marks": Key(BOOLEAN, "Whether the backs of two-sided sheets get cut marks too."),
        "safe": Key(LENGTH, "How far inside the cut text must stay."),
        "stamp": Key(WORDS, "A small version mark for every card."),
        "art_bleed": Key(LENGTH, "The bleed that full-card images already have."),
        "rules_size": Key(RULES_SIZE, 'The size of the rulebook\'s pages; "cards" for that of the cards.'),
        "rules_fold": Key(Choice(get_args(RulesFold)), "Whether the rulebook is stapled or only folded."),
    }
)
BOX = Table(
    {
        "stock": Key(LENGTH, "The thickness of one card, without a sleeve."),
        "sleeved": Key(BOOLEAN, "Whether the cards are in sleeves."),
        "stack": Key(STACK, "The thickness of all the cards together, as measured."),
        "template": Key(FILE, "A .j2 file that draws the panels."),
        "image": Key(FILE, "A picture for the front, in place of the fan of cards."),
    }
)
RELEASE = Table(
    {
        "parts": Key(ListOf(Choice(get_args(ReleasePart)), "", or_one=True), "What goes in."),
        "papers": Key(ListOf(Choice(tuple(PAPERS)), "", or_one=True), "The papers to print on."),
        "languages": Key(ListOf(NAME, "", or_one=True), "The translations to add; all by default."),
        "low_ink": Key(BOOLEAN, "Whether every file also comes with the ink saver."),
        "backs": Key(Choice(get_args(ReleaseBacks)), "How the backs are printed."),
        "dpi": Key(
            Scalar(
                (int,),
                "a number from 30 to 2400",
                "Write it like 200.",
                lambda n: n if 30 <= n <= 2400 else None,
            ),
            "The most pixels an inch that images keep.",
        ),
        "files": Key(ListOf(FILE, "", or_one=True), "Files of your own to add, such as a licence."),
    }
)
DRAW = Table(
    {
        "cards": Key(WORDS, 'The cards of the draw pile that a standard game uses, such as "set=base".'),
        "hand": Key(COUNT, "The cards dealt at the start; 0 for a game without a hand."),
        "per_turn": Key(COUNT, "The cards drawn on each turn."),
        "first_turn": Key(COUNT, "The cards drawn on the first turn, if that differs."),
        "refill": Key(BOOLEAN, "Whether players draw only to refill the hand, at the end of a turn."),
    }
)
_TO_READ_A_LIST = 'To read a card list, write a line [[source]], and under it file = "cards.csv".'
_NAMES_A_LIST = ("csv", "file", "list", "sheet", "spreadsheet")
DECK = Table(
    {
        "name": Key(NAME, "The game's name.", required=True),
        "subtitle": Key(WORDS, "A line under the name."),
        "designer": Key(WORDS, "Who designed the game."),
        "players": Key(WORDS, 'How many can play, such as "2-4".'),
        "age": Key(WORDS, 'The age from which it can be played, such as "10+".'),
        "playing_time": Key(WORDS, 'How long a game takes, such as "20-30 min".'),
        "description": Key(WORDS, "A few sentences for the back of the box."),
        "version": Key(WORDS, "The game's version."),
        "language": Key(NAME, 'A language tag, such as "en".'),
        "block_markup": Key(BOOLEAN, "Whether card text can hold lists, dividing rules and tables."),
        "hyphenate": Key(BOOLEAN, "Whether the body text of cards is hyphenated, by the deck's language."),
        "extends": Key(FILE, "The deck of which this is an expansion: its folder or its file."),
        "removes": Key(WORD_LIST, "The cards of that deck that the expansion takes out of the game."),
        "replaces": Key(
            Table(others=NAME), 'Cards of that deck, each with its successor: { Rat = "Big Rat" }.'
        ),
        "reminders": Key(BOOLEAN, "Whether keywords print their reminder text on cards."),
        "numbering": Key(NUMBERING, 'Numbers the cards: true for 012/060, or a pattern such as "A-##".'),
        "set_mark": Key(PATH, "An icon, a picture or a few letters that mark the cards of this set."),
        "credits": Key(WORDS, "Credits, for the rulebook."),
        "color": Key(COLOR, "The colour of the back and of cards without a type."),
        **_LOOK,
        **_CUT,
        "rules": Key(FILE, "The rulebook, a Markdown file."),
        "rules_html": Key(BOOLEAN, "Whether HTML in the rulebook is formatting, or prints as typed."),
        "components": Key(WORD_LIST, "What play needs beside the printed parts."),
        "art": Key(PATH, "The folder in which images are looked for."),
    },
    wrong_keys=dict.fromkeys((*_NAMES_A_LIST, "cards", "source"), _TO_READ_A_LIST),
)
DOCUMENT = Table(
    {
        "format": Key(
            Scalar((int,), "1", "Write format = 1.", lambda number: number == 1 or None, {"const": 1}),
            "The version of the deck format.",
        ),
        "deck": Key(DECK, "The [deck] table, with the game's name and settings.", required=True),
        "values": Key(OWN_NAMES, "Numbers and phrases said once, and used as {name}."),
        "types": Key(Table(others=TYPE), "Colours and defaults for each type of card."),
        "fields": Key(Table(others=FIELD), "Declarations of your own fields."),
        "terms": Key(Table(others=TERM), "The glossary."),
        "look": Key(OWN_NAMES, "The template's settings: colours, fonts, and the field for each place."),
        "symbols": Key(Table(others=SYMBOL), "Resources and other things that print as a symbol."),
        "keywords": Key(Table(others=KEYWORD), "Words that print in bold, with their reminder text."),
        "fonts": Key(FONTS, "Fonts, by the names that templates use."),
        "icons": Key(Table(others=FILE), 'Your own icon names, each for a file or "icon:NAME".'),
        "print": Key(PRINT, "Print settings. A flag of `build` beats them."),
        "box": Key(BOX, "The tuck box."),
        "release": Key(RELEASE, "What `release` packs."),
        "draw": Key(DRAW, "How cards are dealt and drawn, for `odds`."),
        "playtest": Key(Table({"engine": Key(NAME, "The engine's name.")}), "How `playtest` plays the deck."),
        **_tables("card", CARD, "The cards. Any key not listed is a field of your own."),
        **_tables("piece", CARD, "Tokens, counters, mats and boards."),
        **_tables("combination", COMBINATION, "Cards made from lists of choices, such as ranks and suits."),
        **_tables("source", SOURCE, "Spreadsheets whose rows join the cards."),
        **_tables("require", OWN_NAMES, "Rules of your own, which `check` holds the deck to."),
        **_tables("waive", WAIVER, "Findings to silence."),
    },
    wrong_keys={
        **dict.fromkeys(_NAMES_A_LIST, _TO_READ_A_LIST),
        "cards": f"Each card stands under a line [[card]]. {_TO_READ_A_LIST}",
        "rules": 'Write rules = "rules.md" under [deck].',
    },
)
