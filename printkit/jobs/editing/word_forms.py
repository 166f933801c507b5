"""Writes a new name in the case, number and tense in which the old one stood."""

import re

from printkit.analysis.vocabulary.language.english import ARTICLES, PREPOSITIONS, WORD

_PLURALS = dict(
    pair.split(":")
    for pair in (
        "die:dice man:men woman:women mouse:mice child:children foot:feet tooth:teeth goose:geese ox:oxen "
        "cactus:cacti sheep:sheep deer:deer fish:fish hero:heroes potato:potatoes echo:echoes"
    ).split()
)
_SINGULARS = {plural: singular for singular, plural in _PLURALS.items()}
_PARTICIPLES = dict(
    pair.split(":")
    for pair in (
        "break:broken draw:drawn deal:dealt pay:paid spend:spent lose:lost win:won buy:bought sell:sold "
        "take:taken give:given hold:held choose:chosen build:built keep:kept steal:stolen hide:hidden "
        "slay:slain freeze:frozen strike:struck throw:thrown tear:torn bind:bound cast:cast cut:cut hit:hit"
    ).split()
)
_TAKES_AN = re.compile(r"(?i)(?!uni|us[eu]|ut[io]|eu|one\b|once)[aeiou]|h(?:our|eir|onest|onou?r)|8")
_MARKS = re.compile(r"[*_]+|</?\w+>")


def in_the_form_of(typed: str, old: str, new: str, is_english: bool = True) -> str:
    """'RAT KINGS', a use of 'Rat King', gives 'GIANT OGRES' for 'Giant Ogre'."""
    if typed == old:
        return new
    used, own = WORD.findall(_MARKS.sub("", typed)), WORD.findall(old)
    if len(own) > len(used) and own[0].lower() in ARTICLES:
        own = own[1:]
        new = re.sub(r"(?i)^(?:the|an?) (?=.)", "", new)
    pairs = zip(map(str.lower, used), map(str.lower, own), strict=False)
    if changed := next(((form, word) for form, word in pairs if _bare(form) != _bare(word)), None):
        new = _inflected(new, *changed, is_english)
    return _with_gaps_of(typed, old, _in_the_case_of(" ".join(used), " ".join(own), new))


def article_before(name: str, article: str) -> str:
    """'a' or 'an', with the capitals of `article`."""
    is_shouted = article == "AN" or (article == "A" and len(name) > 1 and name.isupper())
    return article[0] + ("N" if is_shouted else "n") * bool(_TAKES_AN.match(name))


def _bare(word: str) -> str:
    return word.replace("’", "'")


def _inflected(new: str, form: str, word: str, is_english: bool) -> str:
    words = list(WORD.finditer(new))
    if not words:
        return new
    # 'Knights of Cups': the noun is the word before the first preposition.
    ends = (n for n, match in enumerate(words) if n and match[0].lower() in PREPOSITIONS)
    head = words[next(ends, len(words)) - 1]
    if not is_english:
        changed = head[0] + form.removeprefix(word) if form.startswith(word) else head[0]
    elif ending := next((end for end in ("ing", "ed") if form.endswith(end) and not word.endswith(end)), ""):
        head = words[0]
        changed = _with_ending(head[0], ending)
    elif form in _PLURALS.values() or (form not in _PLURALS and len(form) > len(word)):
        changed = _plural(head[0])
    else:
        changed = _singular(head[0])
    changed = head[0][0] + changed[1:]
    return (
        new[: head.start()]
        + (changed.upper() if head[0].isupper() and head[0][1:] else changed)
        + new[head.end() :]
    )


def _plural(word: str) -> str:
    if word.lower() in _PLURALS:
        return _PLURALS[word.lower()]
    if re.search(r"[^sui]s$", word):
        return word
    for ending, plural in (
        (r"(?<=[^aeiou])y", "ies"),
        (r"(?:(?<=[aeoE]l)|(?<=ar|ea|oa)|(?<=thie|Thie))f|(?<=[nlwLW]i)fe", "ves"),
        (r"(?<=[^u][^u])man(?<!haman)(?<!isman)", "men"),
        (r"(s|x|z|ch|sh)", r"\1es"),
    ):
        if (changed := re.sub(f"(?:{ending})$", plural, word)) != word:
            return changed
    return word + "s"


def _singular(word: str) -> str:
    if word.lower() in _SINGULARS:
        return _SINGULARS[word.lower()]
    for ending, singular in (
        ("ies", "y"),
        ("(?<=[lr])ves", "f"),
        ("(?<=ss|ch|sh|.x)es", ""),
        ("(?<![sui])s", ""),
    ):
        if (changed := re.sub(f"{ending}$", singular, word)) != word:
            return changed
    return word


def _with_ending(verb: str, ending: str) -> str:
    if ending == "ed" and verb.lower() in _PARTICIPLES:
        return _PARTICIPLES[verb.lower()]
    if re.fullmatch(r"(?i)[^aeiou]*[aeiou][^aeiouwxy]", verb):
        return verb + verb[-1] + ending
    if ending == "ed":
        return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + ending
    return re.sub(r"(?<!e)e$", "", verb) + ending


def _in_the_case_of(used: str, own: str, new: str) -> str:
    if used.isupper() and not own.isupper():
        return new.upper()
    if used.islower() and not own.islower():
        return new.lower()
    if " " in used and used.istitle() and not own.istitle():
        return WORD.sub(lambda word: word[0][0].upper() + word[0][1:], new)
    return new[:1].upper() + new[1:] if used[:1].isupper() and not own[:1].isupper() else new


def _with_gaps_of(typed: str, old: str, new: str) -> str:
    """A line break or a mark of emphasis between the old words is kept."""
    if any(mark in old for mark in "\n*_<") or not (
        gaps := re.findall(r"\S*?(\s*\n[\s>]*|[*_]+ | [*_]+)", typed)
    ):
        return new
    first, *others = new.split(" ")
    joined = first + "".join((gaps.pop(0) if gaps else " ") + word for word in others)
    return joined + "".join(_MARKS.findall("".join(gaps)))
