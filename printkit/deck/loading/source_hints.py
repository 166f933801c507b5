"""The readers' hints name flags. For a list in a [[source]], the key of that name is what to write."""

import re
from dataclasses import replace

from printkit.base.findings import Finding
from printkit.documents.toml_text import toml_key, toml_value

_MAP = re.compile(r'--map (?:"([^=]+)=(.*?)"|(\w+)=([\w.-]*?))(?=[.,;]?(?:\s|\Z))')
_VALUED = re.compile(r"--(sheet|encoding|show|hide) (NAME|COLUMN|all|cp\d+)")
_BARE = re.compile(r"--(map|sheet|encoding|markup|show|hide)\b")


def as_source_keys(finding: Finding) -> Finding:
    if finding.code == "unused-option":
        return replace(finding, message=_BARE.sub(r"'\1'", finding.message, count=1))
    if not finding.hint or not _BARE.search(finding.hint):
        return finding
    hint = _MAP.sub(_map_key, finding.hint).replace(" } map = { ", ", ")
    hint = _VALUED.sub(r'\1 = "\2"', hint).replace("--markup", "markup = true")
    hint = _BARE.sub(r"the key \1", hint)
    return replace(finding, hint=f"{hint} Such a key goes in the list's [[source]].")


def _map_key(flag: re.Match[str]) -> str:
    return f"map = {{ {toml_key(flag[1] or flag[3])} = {toml_value(flag[2] or flag[4] or '')} }}"
