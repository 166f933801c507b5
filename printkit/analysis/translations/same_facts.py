"""Finds a translation whose numbers, symbols, values or references are not those of its source."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from printkit.base.findings import Finding, Findings, Related, position_of
from printkit.base.names import listed
from printkit.base.richtext import Span
from printkit.deck.markup import BRACES, REFERENCE
from printkit.deck.model import Deck
from printkit.deck.notation.symbols import SYMBOL_PREFIX, SymbolReader
from printkit.deck.references import References
from printkit.deck.translation.messages import Message

CODE = "translation-mismatch"
_ADDRESS = re.compile(r"\]\([^()\s]*\)|</?[a-zA-Z][^<>]*>|https?://\S+")
_NUMBER = re.compile(r"(?:(?<![\w)%])([-+−–]))?(\d{1,3}(?:[ ,.\xa0\u202f]\d{3})+(?!\d)|\d+(?:[.,]\d+)?)")
_TYPED_SYMBOL = re.compile(r"\{+[^{}\s]{1,20}\}+|\[[^\[\]\s]{1,12}\](?!\()|:[a-z_]{2,20}:")
_IN_ENGLISH = {
    word: str(number)
    for number, words in enumerate(
        "zero no|one a an once first single|two twice second both double pair|three third|four fourth|"
        "five fifth|six sixth|seven|eight|nine|ten|eleven|twelve dozen".split("|")
    )
    for word in words.split()
}


class SameFacts:
    def __init__(self, edition: Deck) -> None:
        self._deck = edition
        self._references = References(edition, Findings())
        self._symbols = SymbolReader(edition.symbols.values())

    def check(self, messages: Iterable[Message]) -> Iterator[Finding]:
        for message in messages:
            # A template's marks are checked as it is drawn.
            if message.state == "translated" and message.context not in ("template", "symbol", "keyword"):
                yield from self._compared(message)

    def _compared(self, message: Message) -> Iterator[Finding]:
        (old_marks, old_numbers), (new_marks, new_numbers) = (
            self._facts(text, message.context) for text in (message.source, message.translation)
        )
        # A sentence may name a card once where its source names it twice.
        lost = [mark for mark in old_marks - new_marks if not (mark.startswith("[[") and mark in new_marks)]
        added = [mark for mark in new_marks - old_marks if not self._was_in_words(mark, old_marks, message)]
        lost_numbers, added_numbers = list(old_numbers - new_numbers), list(new_numbers - old_numbers)
        spelt = {_IN_ENGLISH.get(word) for word in re.findall(r"[a-z]+", message.source.lower())}
        if not lost_numbers:
            added_numbers = [number for number in added_numbers if number not in spelt]
        if lost_numbers == ["1"] and not added_numbers:
            lost_numbers = []  # Many languages say 'a card' for '1 card'.
        for gone, come in ((lost, added), (lost_numbers, added_numbers)):
            if gone or come:
                yield self._finding(message, gone, come)

    def _was_in_words(self, mark: str, old_marks: Counter[str], message: Message) -> bool:
        """A translator may make a reference of a name that the source has in plain words."""
        return mark.startswith("[[") and (
            mark in old_marks or mark[2:-2].casefold() in message.source.casefold()
        )

    def _facts(self, text: str, context: str) -> tuple[Counter[str], Counter[str]]:
        """Its references, symbols and values, and its numbers."""
        marks: Counter[str] = Counter()

        def reference(found: re.Match[str]) -> str:
            cards = self._references.matches(found["target"])
            marks[f"[[{(cards[0].original or cards[0]).label if cards else found['target']}]]"] += 1
            return " "

        def braces(found: re.Match[str]) -> str:
            if self._symbols.reads(found[0]):
                return found[0]
            marks[found[0]] += 1
            return " "

        text = REFERENCE.sub(reference, _ADDRESS.sub(" ", unicodedata.normalize("NFC", text)))
        spans = [Span(BRACES.sub(braces, text))]
        if self._deck.symbols:
            read = self._symbols
            spans = (
                read.in_field(spans, "") if context == "field" else read.in_text(spans, context != "flavor")
            )
        for span in spans:
            if span.icon:
                name, _, amount = span.icon.removeprefix(SYMBOL_PREFIX).partition(":")
                marks[f"the symbol {name}{f' with {amount}' if amount else ''}"] += 1
        plain = "".join(" " if span.icon else span.text for span in spans)
        marks.update(found for found in _TYPED_SYMBOL.findall(plain))
        marks.update(char for char in plain if unicodedata.category(char) == "So" and char not in "°№")
        return marks, Counter(map(_number, _NUMBER.finditer(_TYPED_SYMBOL.sub(" ", plain))))

    def _finding(self, message: Message, lost: list[str], added: list[str]) -> Finding:
        if lost and added:
            text = f"the translation has {listed(added)} where its source has {listed(lost)}"
        elif lost:
            text = f"the translation leaves out {listed(lost)}"
        else:
            text = f"the translation adds {listed(added)}"
        words = next((fact for fact in added if fact in message.translation), None)
        place = message.origin.position(words) if message.origin else position_of(None)
        source = Related("the source", position_of(message.first_use.where))
        hint = "Make them agree. Keep numbers as digits, and what is in brackets as it is."
        return Finding(CODE, "warning", text, place, message.first_use.card, hint, (source,))


def _number(found: re.Match[str]) -> str:
    """The same for 1,000 and 1 000, for 1.5 and 1,5, and for the digits of any script."""
    digits = "".join(str(unicodedata.digit(char, 0)) if char.isdigit() else char for char in found[2])
    digits = re.sub(r"\D(?=\d{3}(?:\D|$))", "", digits).replace(",", ".")
    return {"": "", "+": "+"}.get(found[1] or "", "-") + digits
