"""`printkit schema`."""

EXAMPLES = ("printkit schema > deck.schema.json   # then start deck.toml with  #:schema deck.schema.json",)


def command() -> None:
    """Print the JSON Schema by which editors complete a deck file."""
    from printkit.jobs.starter.schema import schema_text

    print(schema_text(), end="")
