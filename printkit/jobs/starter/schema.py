"""The JSON Schema of a deck file, for editors."""

import json
from typing import Any

from printkit.analysis.checks.rules.requirement import REQUIREMENT
from printkit.deck.keys import DOCUMENT
from printkit.deck.model import FORMAT

SCHEMA_FILE = "deck.schema.json"


def deck_schema() -> dict[str, Any]:
    schema = DOCUMENT.schema()
    # The loader passes requirements on unread, so their keys are the check's.
    schema["properties"]["require"]["items"] = REQUIREMENT.schema()
    draft = "http://json-schema.org/draft-07/schema#"
    return {"$schema": draft, "title": f"printkit deck, format {FORMAT}", **schema}


def schema_text() -> str:
    return json.dumps(deck_schema(), indent=1) + "\n"
