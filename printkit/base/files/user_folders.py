"""Where printkit keeps what belongs to the machine and not to a deck."""

import os
import sys
from pathlib import Path


def config_folder() -> Path:
    return _folder("PRINTKIT_CONFIG_DIR", "APPDATA", "Application Support", "XDG_CONFIG_HOME", ".config")


def cache_folder() -> Path:
    return _folder("PRINTKIT_CACHE_DIR", "LOCALAPPDATA", "Caches", "XDG_CACHE_HOME", ".cache")


def _folder(override: str, windows: str, macos: str, xdg: str, default: str) -> Path:
    if chosen := os.environ.get(override):
        return Path(chosen)
    if sys.platform == "darwin":
        return Path.home() / "Library" / macos / "printkit"
    return Path(os.environ.get(windows if os.name == "nt" else xdg) or Path.home() / default) / "printkit"
