"""printkit's Python API. docs/python-api.md lists it; every module below this one is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from printkit.base.version import VERSION

__version__ = VERSION
# Imported on first use, so that no command pays for the others.
_MODULES = {
    "find_icons": "layout.art.icon_search",
    "Finding": "base.findings",
    "PrintkitError": "base.findings",
    "Position": "base.positions",
    "ReadOptions": "base.sources",
    "DeckDiff": "analysis.changes.diff",
    "diff_decks": "analysis.changes.diff",
    "CheckResult": "analysis.checks.run",
    "check_deck": "analysis.checks.run",
    "load_deck": "deck.loading.load",
    "Card": "deck.model",
    "Deck": "deck.model",
    "ExportResult": "outputs.exports.run",
    "export_deck": "outputs.exports.run",
    "ImportResult": "jobs.importing.run",
    "import_list": "jobs.importing.run",
    "RefreshResult": "jobs.importing.refresh",
    "refresh_deck": "jobs.importing.refresh",
    "RenameResult": "jobs.editing.rename",
    "rename_term": "jobs.editing.rename",
    "TranslateResult": "jobs.translating.translate",
    "translate_deck": "jobs.translating.translate",
    "OddsResult": "analysis.odds.draw",
    "draw_odds": "analysis.odds.draw",
    "Playtest": "analysis.playtest.simulate",
    "playtest_deck": "analysis.playtest.simulate",
    "preview_deck": "app.preview.server",
    "BuildResult": "jobs.printing.run",
    "BuiltFile": "jobs.printing.run",
    "build_deck": "jobs.printing.build",
    "CalibrationResult": "jobs.printing.calibrate",
    "calibration_sheet": "jobs.printing.calibrate",
    "forget_settings": "jobs.printing.settings",
    "save_settings": "jobs.printing.settings",
    "ReleaseResult": "jobs.release.run",
    "release_deck": "jobs.release.run",
    "NewDeck": "jobs.starter.new",
    "new_deck": "jobs.starter.new",
}

if TYPE_CHECKING:
    from printkit.analysis.changes.diff import DeckDiff as DeckDiff
    from printkit.analysis.changes.diff import diff_decks as diff_decks
    from printkit.analysis.checks.run import CheckResult as CheckResult
    from printkit.analysis.checks.run import check_deck as check_deck
    from printkit.analysis.odds.draw import OddsResult as OddsResult
    from printkit.analysis.odds.draw import draw_odds as draw_odds
    from printkit.analysis.playtest.simulate import Playtest as Playtest
    from printkit.analysis.playtest.simulate import playtest_deck as playtest_deck
    from printkit.app.preview.server import preview_deck as preview_deck
    from printkit.base.findings import Finding as Finding
    from printkit.base.findings import PrintkitError as PrintkitError
    from printkit.base.positions import Position as Position
    from printkit.base.sources import ReadOptions as ReadOptions
    from printkit.deck.loading.load import load_deck as load_deck
    from printkit.deck.model import Card as Card
    from printkit.deck.model import Deck as Deck
    from printkit.jobs.editing.rename import RenameResult as RenameResult
    from printkit.jobs.editing.rename import rename_term as rename_term
    from printkit.jobs.importing.refresh import RefreshResult as RefreshResult
    from printkit.jobs.importing.refresh import refresh_deck as refresh_deck
    from printkit.jobs.importing.run import ImportResult as ImportResult
    from printkit.jobs.importing.run import import_list as import_list
    from printkit.jobs.printing.build import build_deck as build_deck
    from printkit.jobs.printing.calibrate import CalibrationResult as CalibrationResult
    from printkit.jobs.printing.calibrate import calibration_sheet as calibration_sheet
    from printkit.jobs.printing.run import BuildResult as BuildResult
    from printkit.jobs.printing.run import BuiltFile as BuiltFile
    from printkit.jobs.printing.settings import forget_settings as forget_settings
    from printkit.jobs.printing.settings import save_settings as save_settings
    from printkit.jobs.release.run import ReleaseResult as ReleaseResult
    from printkit.jobs.release.run import release_deck as release_deck
    from printkit.jobs.starter.new import NewDeck as NewDeck
    from printkit.jobs.starter.new import new_deck as new_deck
    from printkit.jobs.translating.translate import TranslateResult as TranslateResult
    from printkit.jobs.translating.translate import translate_deck as translate_deck
    from printkit.layout.art.icon_search import find_icons as find_icons
    from printkit.outputs.exports.run import ExportResult as ExportResult
    from printkit.outputs.exports.run import export_deck as export_deck
else:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'printkit' has no attribute {name!r}")
        return getattr(import_module(f"printkit.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
