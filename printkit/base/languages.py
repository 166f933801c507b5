"""Language tags, such as fr and pt-BR."""

import re

from printkit.base.findings import Problem

_TAG = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,2}")
_NAMES = (
    "ar arabic|bg bulgarian|ca catalan català|cs czech čeština cz|da danish dansk|de german deutsch|"
    "el greek|en english|es spanish español|fi finnish suomi|fr french français|he hebrew|hr croatian|"
    "hu hungarian magyar|id indonesian|it italian italiano|ja japanese 日本語 jp|ko korean 한국어|"
    "nl dutch nederlands|no norwegian norsk|pl polish polski|pt portuguese português|ro romanian|"
    "ru russian русский|sk slovak|sv swedish svenska|th thai|tr turkish türkçe|uk ukrainian українська ua|"
    "vi vietnamese|zh chinese 中文 cn"
)
_BY_NAME = {name: names.split()[0] for names in _NAMES.split("|") for name in names.split()}


def main_part(tag: str) -> str:
    """The language without its region: pt of pt-BR."""
    return re.split("[-_]", tag)[0].lower()


def language_name(tag: str) -> str:
    """In English, such as "Portuguese (pt-BR)"; the tag itself for an uncommon language."""
    name = next(
        (names.split()[1].title() for names in _NAMES.split("|") if names.split()[0] == main_part(tag)), ""
    )
    return f"{name} ({tag})" if name and tag != main_part(tag) else name or tag


def known_language(typed: str) -> str | None:
    """The tag of a common language that is given by its tag or its name."""
    if typed.casefold() in _BY_NAME:
        return _BY_NAME[typed.casefold()]
    has_region = re.fullmatch(r"[A-Za-z]{2}[-_](?:[A-Za-z]{2}|Han[st])", typed)
    return language_tag(typed) if has_region and main_part(typed) in _BY_NAME.values() else None


def language_tag(typed: str) -> str:
    """The usual spelling of a tag: pt-BR for pt_br, and fr for French."""
    typed = _BY_NAME.get(typed.strip().casefold(), typed.strip())
    if not _TAG.fullmatch(typed):
        raise Problem("bad-language", f"'{typed}' is not a language's tag", "Write it like fr or pt-BR.")
    first, *others = re.split("[-_]", typed)
    return "-".join([first.lower(), *(part.upper() if len(part) == 2 else part.title() for part in others)])
