"""The little English grammar that reading a game needs."""

import re
import unicodedata
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = word_set("a an the")
PREPOSITIONS = word_set(
    "of to in on at by for from with into onto upon under over above below beneath behind between as than "
    "without within during against through per after before until off"
)
CONJUNCTIONS = word_set("and or but nor if when whenever while unless then so because once where")
DETERMINERS = ARTICLES | word_set(
    "this that these those each every any all no some another other your their his her its my our both"
)
FUNCTION_WORDS = (
    PREPOSITIONS
    | CONJUNCTIONS
    | DETERMINERS
    | word_set(
        "i you he she it we they them him me is are was were be been has have had do does not may must can "
        "cannot will would should one two three who which what there up only also nothing none"
    )
)
PHRASE_ENDS = FUNCTION_WORDS | word_set(
    "instead more less fewer next again now first face back down out here either whose plus minus equal "
    "immediately even too already still twice apiece total altogether together except away aside left get "
    "gets rather whether least"
)
"""Words that are no part of the noun phrase before them."""

_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL_NUMBERS.split())} | {
    word: 20 + 10 * index for index, word in enumerate(_TENS.split())
}
_BELOW_100 = (
    rf"(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_SMALL_NUMBERS.split()[1:10])})\b)?"
    rf"|{_SMALL_NUMBERS.replace(' ', '|')}"
)
NUMBER = (
    r"(?<![\w.,\-–/])(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9}|(?:a|one|two|three|four) dozen"
    rf"|(?:a|one|two|three|four|five) hundred(?:(?: and)? (?:{_BELOW_100})\b)?|{_BELOW_100})"
    r"(?!(?!x\s)\w|[.,\-–/]\d|[%+])"
)
"""A whole number in digits or words that is no part of a range or a fraction. Match it ignoring case."""
ORDINALS = {
    word: value
    for value, word in enumerate(
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(), 1
    )
}

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_IRREGULAR_PLURALS = {
    "dice": "die",
    "men": "man",
    "women": "woman",
    "mice": "mouse",
    "children": "child",
    "feet": "foot",
    "teeth": "tooth",
    "geese": "goose",
    "oxen": "ox",
    "cacti": "cactus",
}


def number_in(text: str) -> int:
    """The value of a match of NUMBER."""
    if text[0].isdigit():
        return int(text.replace(",", ""))
    value = 0
    for part in re.split(r"[- ]", text.lower()):
        if part in ("dozen", "hundred"):
            value = max(value, 1) * (12 if part == "dozen" else 100)
        value += NUMBER_WORDS.get(part, 0)
    return value


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """A key that a word shares with its plural and its possessive. It need not be a word itself."""
    word = word.casefold().replace("’", "'").removesuffix("'s").replace("'", "")
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    word = _IRREGULAR_PLURALS.get(word, word)
    if len(word) < 3 or word in FUNCTION_WORDS:
        return word
    word = word.removesuffix("e") if word.endswith("ae") and len(word) > 4 else word
    if word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    word = word[:-2] + "an" if word.endswith("men") and len(word) > 5 else word
    if word[-1] not in "es":
        return word
    # Each ending is brought to one form: fox(es), hero(es), zombie(s), cop(y|ies), wol(f|ves), bonus(es).
    word = re.sub(r"(?<=..[sxzo])e$|(?<=.[cs]h)e$", "", word)
    word = re.sub(r"(?<=..[^s])s$", "", word)
    return re.sub(r"(?<=[lrae])ve$|(?<=i)[fv]e$", "f", re.sub(r"(?<=..)ie$", "y", word))


@lru_cache(maxsize=65536)
def forms_of(word: str) -> tuple[str, str, str, bool]:
    """Its stem, its lower case with a plain apostrophe, its root, and whether it has a capital."""
    lower = word.lower().replace("’", "'")
    return stem(word), lower, root(lower), word[0].isupper()


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, WORD.findall(text)))


def stem_set(words: str) -> frozenset[str]:
    return frozenset(stems(words))


@lru_cache(maxsize=65536)
def fold(name: str) -> tuple[str, ...]:
    """A name without its case, plurals, punctuation and leading article."""
    parts = stems(name.replace("&", " and "))
    return parts[1:] if len(parts) > 1 and parts[0] in ARTICLES else parts


_IRREGULAR_VERBS = dict(
    pair.split(":")
    for pair in (
        "drew:draw drawn:draw dealt:deal paid:pay spent:spend lost:lose won:win bought:buy sold:sell "
        "took:take taken:take gave:give given:give held:hold chose:choose chosen:choose built:build "
        "began:begin begun:begin kept:keep stole:steal stolen:steal hidden:hide got:get made:make slain:slay"
    ).split()
)


@lru_cache(maxsize=65536)
def root(word: str) -> str:
    """A key that a word also shares with its tenses: 'deals', 'dealing' and 'dealt' have one root."""
    word = stem(_IRREGULAR_VERBS.get(word.lower(), word))
    ending = next((ending for ending in ("ied", "eed", "ed", "ing") if word.endswith(ending)), "eed")
    base = word.removesuffix(ending) + "y" * (ending == "ied")
    if ending != "eed" and len(base) > 1 and not set(base).isdisjoint("aeiouy"):
        word = base
    word = word.removesuffix("e") if len(word) > 3 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def root_set(words: str) -> frozenset[str]:
    return frozenset(map(root, words.split()))


def tenses(word: str) -> set[str]:
    """How a verb may be written in the past and with -ing. Some of the results are no words."""
    bases = {word, word.removesuffix("e"), word + word[-1]}
    return {base + ending for base in bases for ending in ("ed", "ing")} | {word.removesuffix("y") + "ied"}
