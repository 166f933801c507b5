"""The few words that printkit adds to a rulebook, in the deck's language."""

from typing import NamedTuple


class Wording(NamedTuple):
    rules: str
    contents: str
    page: str
    players: str
    cards: str
    pieces: str
    also_needed: str
    back_page: str


_WORDINGS = {
    "en": Wording("Rules", "Contents", "page", "Players", "Cards", "Pieces", "You also need", "back page"),
    "de": Wording(
        "Spielregeln", "Inhalt", "Seite", "Spieler", "Karten", "Spielteile", "Außerdem nötig", "Rückseite"
    ),
    "es": Wording(
        "Reglas", "Índice", "página", "Jugadores", "Cartas", "Piezas", "También hace falta", "contraportada"
    ),
    "fr": Wording(
        "Règles", "Sommaire", "page", "Joueurs", "Cartes", "Pièces", "Il faut aussi", "dernière page"
    ),
    "it": Wording(
        "Regole", "Indice", "pagina", "Giocatori", "Carte", "Pezzi", "Serve anche", "ultima pagina"
    ),
    "nl": Wording(
        "Spelregels", "Inhoud", "pagina", "Spelers", "Kaarten", "Onderdelen", "Ook nodig", "achterkant"
    ),
    "pt": Wording(
        "Regras", "Índice", "página", "Jogadores", "Cartas", "Peças", "Também é preciso", "contracapa"
    ),
}


def wording(language: str) -> Wording:
    return _WORDINGS.get(language.replace("_", "-").partition("-")[0].lower(), _WORDINGS["en"])
