"""The sizes past which input is refused, so that no file can exhaust the machine."""

from printkit.base.findings import Problem, Where

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_COPIES = 100_000
MAX_IMAGE_PIXELS = 150_000_000
MAX_NESTING = 100


def over_limit(what: str, limit: str, hint: str | None = None, where: Where = None) -> Problem:
    """The refusal to raise, such as over_limit("cards.csv is 61 MB", "50 MB")."""
    return Problem("limit", f"{what}; the limit is {limit}", hint, where)
