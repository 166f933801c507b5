"""What `export` can write, and the options that each target takes. The help and the preview read this."""

from typing import NamedTuple


class Target(NamedTuple):
    title: str
    module: str
    """Below this package. It has a function export_TARGET."""
    options: tuple[str, ...] = ()
    """The names of the fields of ExportOptions that mean something to it."""
    needs: str = "cards"
    """What the deck must have: "cards", "cards or pieces", or "nothing"."""


TARGETS = {
    "lackey": Target("LackeyCCG", "lackey", ("base_url", "date", "dpi")),
    "mush": Target("The Dvorak Engine on a MUSH", "mush", ("action_types", "fields_in_text")),
    "dvorax": Target("Dvorax on a MUSH", "mush", ("action_types", "fields_in_text")),
    "wiki": Target("The Dvorak wiki", "wiki", ("fields_in_text",)),
    "tts": Target("Tabletop Simulator", "tts", ("base_url",), "cards or pieces"),
    "vtt": Target("VirtualTabletop.io", "vtt.game_file", ("dpi",), "cards or pieces"),
    "png": Target("Pictures", "png", ("dpi", "bleed", "preset", "clear_corners"), "cards or pieces"),
    "pdfx": Target("PDF/X-1a for a press", "press.pdfx", ("dpi", "bleed", "profile", "ink_limit", "date")),
    "cut": Target(
        "Silhouette and Cricut", "cutter.files", ("paper", "bleed", "round_corners"), "cards or pieces"
    ),
    "csv": Target("A spreadsheet", "csv_file", needs="nothing"),
}
