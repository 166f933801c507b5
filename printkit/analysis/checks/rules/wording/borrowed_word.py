"""A word that the rules never use, where the other cards have the game's own: 'recruit' for 'invite'."""

from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.card_games import EVERYDAY_NOUNS, INSTRUCTIONS, QUALIFIERS
from printkit.analysis.vocabulary.language.english import NUMBER_WORDS, PHRASE_ENDS, root_set
from printkit.analysis.vocabulary.language.lexicon import is_usual
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, WrittenWord
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "term-drift"
_JARGON = (
    root_set("play recruit summon cast deploy hire enlist muster"),
    root_set("attach equip"),
    root_set("buy purchase acquire"),
    root_set("exile banish trash scrap purge"),
    root_set("destroy kill slay"),
    root_set("tap exhaust"),
    root_set("untap ready refresh"),
)
"""Each set says one thing. The word that this game has for it may be in the set, or be its very own."""
_BORROWED = frozenset().union(*_JARGON) - root_set("play")
_NEEDS_A_RULE = root_set("summon cast deploy exile banish trash tap untap exhaust scry mill")
"""Players cannot know what these mean unless the rules say."""
_FEWEST_WORDS_OF_RULES = 120
_MOST_LOOKED_UP = 20
_Frame = tuple[tuple[str, ...], tuple[str, ...]]


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    if not (game.is_english and game.explained.total() >= _FEWEST_WORDS_OF_RULES and game.explains_its_cards):
        return
    texts = {text.plain: text for text in game.card_text}.values()
    sentences: dict[Excerpt, tuple[str, ...]] = {}
    new: dict[str, list[Excerpt]] = defaultdict(list)
    for text in texts:
        for word in text.words:
            if word.root not in game.explained and _may_be_borrowed(game, word):
                new[word.root].append(text.excerpt([word]))
    for place in [uses[0] for uses in new.values() if len(uses) == 1][:_MOST_LOOKED_UP]:
        word = place.words[0]
        if any(m.as_a("card", "keyword") for m in vocabulary.mentions_in(place)):
            continue
        sentences = sentences or {s: tuple(w.stem for w in s.words) for text in texts for s in text.sentences}
        others = _in_its_place(place, sentences)
        if len({use.words[0].root for use in others}) == 1 and _is_the_games_word(game, others, word):
            name, where = str(others[0]).lower(), others[0].position()
            yield warning(
                CODE,
                place,
                f"'{place}' is used where other cards say '{name}'{cited(where)}",
                f"Write '{name}'; if something else is meant, define it.",
                Related(f"'{name}' is used here", where),
            )
        elif word.root in _NEEDS_A_RULE and (not place.before.strip() or place.before.endswith("you ")):
            message = f"the rules never say what it is to {word.lower} a card, and no other card has the word"
            yield warning("undefined-term", place, message, "Use the game's own word, or define this one.")


def _may_be_borrowed(game: Game, word: WrittenWord) -> bool:
    if word.stem in game.own_words:
        return False
    is_everyday = word.root in INSTRUCTIONS or word.stem in EVERYDAY_NOUNS or word.stem in QUALIFIERS
    is_small = word.lower in PHRASE_ENDS or word.lower in NUMBER_WORDS or word.lower.endswith("ly")
    return word.root in _BORROWED | _NEEDS_A_RULE or (is_usual(word.lower) and not (is_everyday or is_small))


def _is_the_games_word(game: Game, uses: list[Excerpt], stray: WrittenWord) -> bool:
    usual = uses[0].words[0]
    if any(usual.root in group and stray.root in group for group in _JARGON):
        return usual.root in game.explained or len(uses) > 1
    is_general = usual.root in INSTRUCTIONS or usual.stem in EVERYDAY_NOUNS or usual.stem in QUALIFIERS
    return usual.root in game.explained and not is_general


def _in_its_place(place: Excerpt, sentences: dict[Excerpt, tuple[str, ...]]) -> list[Excerpt]:
    """The words that other sentences have between the same neighbours."""
    frames, found = list(_frames(place)), []
    for sentence, stems in sentences.items():
        for left, right in frames if sentence.text is not place.text else ():
            starts = [at for at, stem in enumerate(stems) if stem == left[0]] if left else [0]
            for at in (start + len(left) for start in starts):
                is_alike = stems[at - len(left) : at] == left and stems[at + 1 :][: len(right)] == right
                if is_alike and sentence.words[at].lower not in PHRASE_ENDS:
                    found.append(sentence.text.excerpt([sentence.words[at]]))
    return list(dict.fromkeys(found))


def _frames(place: Excerpt) -> Iterator[_Frame]:
    """Each run of neighbours, as those before the word and those after it. Jargon needs a shorter one."""
    stems = tuple(word.stem for word in place.sentence.words)
    at = place.sentence.words.index(place.words[0])
    is_a_trigger = place.before.endswith(("when you ", "whenever you ")) and place.after.startswith(" this")
    length = 3 if is_a_trigger or place.words[0].root in _BORROWED else 4
    for before in range(length):
        left, right = stems[max(at - before, 0) : at], stems[at + 1 : at + 1 + length - before]
        if len(left) + len(right) == length and (before or not at):
            yield left, right
