"""printkit's Python API. docs/python-api.md lists it; every module below this one is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from printkit.base.version import VERSION

__version__ = VERSION
# Imported on first use, so that no command pays for the others.
_MODULES = {
    "find_icons": "art.icon_search",
    "Finding": "base.findings",
    "PrintkitError": "base.findings",
    "Position": "base.positions",
    "ReadOptions": "base.sources",
    "DeckDiff": "changes.diff",
    "diff_decks": "changes.diff",
    "CheckResult": "checks.run",
    "check_deck": "checks.run",
    "load_deck": "deck.load",
    "Card": "deck.model",
    "Deck": "deck.model",
    "ExportResult": "exports.run",
    "export_deck": "exports.run",
    "ImportResult": "importing.run",
    "import_list": "importing.run",
    "OddsResult": "odds.draw",
    "draw_odds": "odds.draw",
    "Playtest": "playtest.simulate",
    "playtest_deck": "playtest.simulate",
    "preview_deck": "preview.server",
    "BuildResult": "printing.build",
    "BuiltFile": "printing.build",
    "build_deck": "printing.build",
    "CalibrationResult": "printing.calibrate",
    "calibration_sheet": "printing.calibrate",
    "forget_settings": "printing.settings",
    "save_settings": "printing.settings",
    "NewDeck": "starter.new",
    "new_deck": "starter.new",
}

if TYPE_CHECKING:
    from printkit.art.icon_search import find_icons as find_icons
    from printkit.base.findings import Finding as Finding
    from printkit.base.findings import PrintkitError as PrintkitError
    from printkit.base.positions import Position as Position
    from printkit.base.sources import ReadOptions as ReadOptions
    from printkit.changes.diff import DeckDiff as DeckDiff
    from printkit.changes.diff import diff_decks as diff_decks
    from printkit.checks.run import CheckResult as CheckResult
    from printkit.checks.run import check_deck as check_deck
    from printkit.deck.load import load_deck as load_deck
    from printkit.deck.model import Card as Card
    from printkit.deck.model import Deck as Deck
    from printkit.exports.run import ExportResult as ExportResult
    from printkit.exports.run import export_deck as export_deck
    from printkit.importing.run import ImportResult as ImportResult
    from printkit.importing.run import import_list as import_list
    from printkit.odds.draw import OddsResult as OddsResult
    from printkit.odds.draw import draw_odds as draw_odds
    from printkit.playtest.simulate import Playtest as Playtest
    from printkit.playtest.simulate import playtest_deck as playtest_deck
    from printkit.preview.server import preview_deck as preview_deck
    from printkit.printing.build import BuildResult as BuildResult
    from printkit.printing.build import BuiltFile as BuiltFile
    from printkit.printing.build import build_deck as build_deck
    from printkit.printing.calibrate import CalibrationResult as CalibrationResult
    from printkit.printing.calibrate import calibration_sheet as calibration_sheet
    from printkit.printing.settings import forget_settings as forget_settings
    from printkit.printing.settings import save_settings as save_settings
    from printkit.starter.new import NewDeck as NewDeck
    from printkit.starter.new import new_deck as new_deck
else:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'printkit' has no attribute {name!r}")
        return getattr(import_module(f"printkit.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
