"""The names of sheets, keys and headings: which stand for notes, and which say something of the cards."""

import re

from printkit.readers.tables.header_words import fold, words_of

# A name that ends in one of these, or is one, as 'Balance notes' and 'Turn summary' do.
_NOTES = frozenset(
    fold(
        "notes note readme instructions summary summaries overview stats statistics totals total sums "
        "analysis calculations calcs calc math maths balance balancing economy distribution breakdown "
        "counts odds probabilities pivot chart charts dashboard changelog changes history log todo ideas "
        "brainstorm scratch scratchpad feedback results lookup lookups validation dropdowns options "
        "settings config configuration meta metadata defaults schema legend glossary terms terminology "
        "keywords definitions rules rulebook setup basics introduction intro contents index faq credits "
        "license licence format anatomy references guidelines questions tips "
        "notizen regeln übersicht statistik règles remarques résumé notas reglas resumen regras resumo "
        "regole notatki zasady заметки правила статистика"
    ).split()
)
# A name that starts with one of these, as 'Removed cards' and 'Playtests v6' do.
_SET_ASIDE = frozenset(
    "removed cut unused retired rejected deleted deprecated archive archived backup obsolete scrapped "
    "playtest playtests playtesting changelog todo notes readme summary".split()
)
_NOTE_PHRASES = re.compile(
    r"how to .*|to do|change log|read me|old(?: cards| versions?| v?\d.*)?|.* old|copy of .*"
)
_GENERIC_NAME = re.compile(
    r"(?:(?:all|the|known) )?(?:sheet|tabelle|feuille|feuil|hoja|foglio|planilha|arkusz|blad|лист"
    r"|table|page|data|list|entries|rows|records|results|main|decks?|cards?|card list|card data"
    r"|cartes|karten|cartas|karty)? ?\d*"
)


def is_named_as_notes(name: str) -> bool:
    words = words_of(re.sub(r"\(.*?\)", "", name)) or [""]
    return words[-1] in _NOTES or words[0] in _SET_ASIDE or bool(_NOTE_PHRASES.fullmatch(" ".join(words)))


def is_generic_name(name: str) -> bool:
    """Whether it is a name such as 'Sheet2' or 'cards', which is not worth printing."""
    return _GENERIC_NAME.fullmatch(" ".join(words_of(name))) is not None
