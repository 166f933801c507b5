"""What speaks for and against a doubtful word being a misspelling."""

from collections import Counter
from functools import cached_property
from itertools import pairwise
from math import log1p

from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.card_games import GAME_STEMS, INSTRUCTIONS
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, root, stem
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.phrases import quotations
from printkit.analysis.vocabulary.reading.text import Excerpt, WrittenWord
from printkit.analysis.vocabulary.spelling.doubts import Doubt, doubts_among, stands_as_a_name, unusual_words

Clues = dict[str, float]
_MOST_PLACES = 10


class Speller:
    """A game's doubtful words. After a change to their clues, fit the weights again."""

    def __init__(self, game: Game) -> None:
        self.game = game
        words = unusual_words(game)
        self.doubts = doubts_among(words, game)
        doubted = {doubt.word for doubt in self.doubts}
        invented = [
            places for word, places in words.items() if word not in doubted and not lexicon.is_word(word)
        ]
        self._invented = Counter(all(map(stands_as_a_name, places)) for places in invented)
        """How many names, and how many other words, are like nothing in the dictionary."""
        self._plain_slips = {doubt.word for doubt in self.doubts if _is_a_plain_slip(doubt)}
        self._unknown_in = Counter(
            place.text for word, places in words.items() for place in places if not lexicon.is_word(word)
        )

    def clues(self, doubt: Doubt) -> Clues:
        """Each is 0 or 1, or else a small number. A name's clues are weighed again, under 'name: '."""
        found = _of_the_word(doubt) | self._of_its_uses(doubt) | self._of_its_place(doubt)
        clues = {"any": 1.0} | {name: float(value) for name, value in found.items() if value}
        return clues | ({f"name: {name}": value for name, value in clues.items()} if doubt.is_a_name else {})

    def _of_its_uses(self, doubt: Doubt) -> Clues:
        game, word, meant = self.game, stem(doubt.word), stem(doubt.correction.meant)
        uses = 0 if meant == word else game.uses[meant] + game.name_words[meant]
        users = {place.card.name if place.card else place.text for place in doubt.places}
        roles = {place.text.role in ("name", "type", "value") for place in doubt.places}
        # A name is copied into its own text with any slip, and nobody invents a word by swapping letters.
        is_swapped = doubt.correction.slip == "swapped letters"
        return {
            "the game has the correction": uses > 0,
            "uses of the correction": log1p(min(uses, 20)),
            "in a strict game": game.is_strict,
            "in a large game": game.is_large,
            "used again": len(users) > 1 or game.uses[word] + game.name_words[word] > len(doubt.places),
            "further uses": log1p(min(len(users) - 1, 20)),
            "in a name and in a sentence": len(roles) > 1 and len(users) > 1,
            "in a name and in its own text": len(roles) > 1 and len(users) == 1 and not is_swapped,
            "other plain slips": log1p(len(self._plain_slips - {doubt.word})),
            "invented words of its kind": log1p(self._invented[doubt.is_a_name]),
        }

    def _of_its_place(self, doubt: Doubt) -> Clues:
        place, meant = doubt.places[0], doubt.correction.meant.split()
        text, is_another = place.text, stem(doubt.word) != stem(doubt.correction.meant)
        before, after = place.words_before(1), text.words_in(place.end, place.end + 2)[:1]
        neighbours = before + after
        pairs = [(word.stem, stem(meant[0])) for word in before]
        pairs += [(stem(meant[-1]), word.stem) for word in after]
        return {
            "the game has the corrected phrase": is_another and sum(pair in self._pairs for pair in pairs),
            "in flavour": text.role == "flavor",
            "in the rulebook": text.card is None,
            "in a cell": text.role in ("type", "value"),
            "alone": len(text.words) == 1,
            "with a capital": all(other.plain[0].isupper() for other in doubt.places[:_MOST_PLACES]),
            "a capital in mid-sentence": doubt.is_a_name and text.role not in ("name", "type", "value"),
            "beside unknown words": self._unknown_in[text] > max(1, len(text.words) / 12),
            "part of a person's name": doubt.is_a_name and any(map(_is_a_proper_name, neighbours)),
            "next to a foreign word": any(
                word.text.islower() and not lexicon.is_word(word.lower) for word in neighbours
            ),
            "set apart": _is_set_apart(place),
        }

    @cached_property
    def _pairs(self) -> set[tuple[str, ...]]:
        """The game's pairs of neighbouring words that hold a correction."""
        wanted = {stem(part) for doubt in self.doubts for part in doubt.correction.meant.split()}
        texts = {text.plain: text for text in self.game.rules_text + self.game.flavor + self.game.names}
        return {
            (first.stem, second.stem)
            for text in texts.values()
            for first, second in pairwise(text.words)
            if first.stem in wanted or second.stem in wanted
        }


def _of_the_word(doubt: Doubt) -> Clues:
    word, (meant, slip) = doubt.word, doubt.correction
    is_in_every_game = meant in FUNCTION_WORDS or stem(meant) in GAME_STEMS or root(meant) in INSTRUCTIONS
    return {
        slip: 1,
        "letters": log1p(min(len(word), 11) - 3),
        "another first letter": word[0] != meant[0],
        "another last letter": word[-1] != meant[-1],
        "inside a common word": (word[0], word[-1]) == (meant[0], meant[-1]) and lexicon.is_common(meant),
        "swapped letters of a small word": slip == "swapped letters" and meant in FUNCTION_WORDS,
        "for a common word": lexicon.is_common(meant),
        "for a rare word": " " not in meant and not lexicon.is_usual(meant),
        "for a word of every game": is_in_every_game,
        "a rare word": lexicon.is_word(word),
        "an obscure word": lexicon.is_obscure(word),
        "swapped letters of a common word": slip == "swapped letters" and lexicon.is_common(meant),
        "a word with an affix": lexicon.has_an_affix(word),
        "a compound": slip != "no space" and lexicon.is_compound(word),
        "the start of a longer word": lexicon.words_with(f" {word}") > 0,
        "no vowel": set(word).isdisjoint("aeiouy"),
        "a foreign ending": word[-1] in "aiou" or word.endswith(("us", "os")),
        "odd letters": (_commonness(meant) - _commonness(word)) / 3,
    }


def _is_a_plain_slip(doubt: Doubt) -> bool:
    """A writer who has made some of these is likelier to have made others."""
    word, (meant, _) = doubt.word, doubt.correction
    is_alike = (word[0], word[-1]) == (meant[0], meant[-1]) and lexicon.is_common(meant)
    return is_alike and len(word) > 5 and len(doubt.places) == 1 and doubt.places[0].plain.islower()


def _commonness(word: str) -> float:
    """That of its least common three letters in a row."""
    padded = f" {word.replace(' ', '')} "
    return log1p(min(lexicon.words_with(padded[at : at + 3]) for at in range(len(padded) - 2)))


def _is_a_proper_name(word: WrittenWord) -> bool:
    return word.is_capitalised and not lexicon.is_usual(word.lower)


def _is_set_apart(place: Excerpt) -> bool:
    """In quotes, as code, or joined to a neighbour by a hyphen or a slash."""
    around = place.text.plain[max(place.start - 1, 0) : place.end + 1]
    is_quoted = any(len(quote.words) < 4 and quote.overlaps(place) for quote in quotations(place.text))
    return is_quoted or place.is_code or "-" in around or "/" in around
