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


_WORDINGS = {
    "en": Wording("Rules", "Contents", "page", "Players", "Cards", "Pieces", "You also need"),
    "de": Wording("Spielregeln", "Inhalt", "Seite", "Spieler", "Karten", "Spielteile", "Außerdem nötig"),
    "es": Wording("Reglas", "Índice", "página", "Jugadores", "Cartas", "Piezas", "También hace falta"),
    "fr": Wording("Règles", "Sommaire", "page", "Joueurs", "Cartes", "Pièces", "Il faut aussi"),
    "it": Wording("Regole", "Indice", "pagina", "Giocatori", "Carte", "Pezzi", "Serve anche"),
    "nl": Wording("Spelregels", "Inhoud", "pagina", "Spelers", "Kaarten", "Onderdelen", "Ook nodig"),
    "pt": Wording("Regras", "Índice", "página", "Jogadores", "Cartas", "Peças", "Também é preciso"),
}


def wording(language: str) -> Wording:
    return _WORDINGS.get(language.replace("_", "-").partition("-")[0].lower(), _WORDINGS["en"])
