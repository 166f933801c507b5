"""The JSON Schema of a deck file, for editors."""

import json
from typing import Any

from printkit.deck.keys import DOCUMENT
from printkit.deck.model import FORMAT

SCHEMA_FILE = "deck.schema.json"


def deck_schema() -> dict[str, Any]:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"printkit deck, format {FORMAT}",
        **DOCUMENT.schema(),
    }


def schema_text() -> str:
    return json.dumps(deck_schema(), indent=1) + "\n"
