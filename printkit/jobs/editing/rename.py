"""Renames a card, a keyword or a term, wherever the deck and its rulebook use it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from printkit.analysis.vocabulary.language.card_games import GAME_STEMS
from printkit.analysis.vocabulary.language.english import DETERMINERS, FUNCTION_WORDS, NUMBER_WORDS, fold
from printkit.analysis.vocabulary.terms import Mention
from printkit.analysis.vocabulary.vocabulary import Vocabulary, learn_vocabulary
from printkit.base.findings import Findings, Problem
from printkit.base.names import did_you_mean, slugify
from printkit.base.positions import Origin, Position
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import load_deck
from printkit.deck.model import NO_TEXT, Card, Deck, Term
from printkit.deck.references import References, folded
from printkit.documents.document import Splice
from printkit.documents.rewording import Words
from printkit.jobs.editing.art import carry_art
from printkit.jobs.editing.cards import set_cards, why_not_editable
from printkit.jobs.editing.deck_draft import DeckDraft
from printkit.jobs.editing.references import follow_in_translations, is_usable, namings, reword_label
from printkit.jobs.editing.word_forms import article_before, in_the_form_of

Doubtful = Literal["none", "nouns", "all"]
"""Which of the uses that may be an everyday word are changed."""
_ARTICLE = re.compile(r"(?i)(?<![\w'’-])(an?)\s+(?:[*_\"“]|\[\[)*$")


@dataclass(frozen=True)
class Use:
    position: Position
    old: str
    new: str
    card: str | None = None
    left_because: str | None = None
    """Why it is not changed, if it is not."""


@dataclass(frozen=True)
class RenameResult:
    kind: str
    """What the old name is: "card", "keyword", "term", "type" and so on."""
    uses: tuple[Use, ...]
    """In the order of the files."""
    files: tuple[Path, ...] = ()
    """Those that are changed, made or removed; without `fix`, those that would be."""


def rename_term(
    deck: Deck | str | Path,
    old: str,
    new: str,
    *,
    fix: bool = False,
    all_uses: bool = False,
    options: ReadOptions | None = None,
) -> RenameResult:
    """Find every use of a card's name, a keyword or a term. With `fix`, write the new name there.

    `all_uses` also changes those that may be the everyday word.
    """
    draft = DeckDraft(load_deck(deck, options))
    result = rename_in(draft, old, new, "all" if all_uses else "nouns")
    if fix:
        draft.edit.apply()
    return result


def rename_in(draft: DeckDraft, old: str, new: str, doubtful: Doubtful = "nouns") -> RenameResult:
    renaming = _Renaming(draft, old.strip(), " ".join(new.split()), doubtful)
    uses = renaming.run()
    return RenameResult(renaming.kind, tuple(uses), tuple(draft.edit.files))


class _Renaming:
    def __init__(self, draft: DeckDraft, old: str, new: str, doubtful: Doubtful) -> None:
        self.draft, self.deck, self.new, self.doubtful = draft, draft.deck, new, doubtful
        self.references = References(self.deck, Findings())
        named = self.references.matches(old)
        old = named[0].name if named and named[0].name else old
        self.vocabulary = _vocabulary_of_everything(self.deck, old)
        self.terms = [term for term in self.vocabulary.named(old) if term.kind != "field"]
        everything = (*self.deck.cards, *self.deck.pieces)
        self.cards = [card for card in everything if folded(card.name) == folded(old)]
        self.kind = "card" if self.cards else self.terms[0].kind if self.terms else "field"
        if self.kind == "card" and not self.cards:  # named in the plural, or without its article
            self.cards = [card for card in everything if card.name == self.terms[0].name]
        self.old = self.cards[0].name if self.cards else self._as_defined(old)
        self.rewording = draft.rewording()
        self.uses: dict[Position, Use] = {}

    def run(self) -> list[Use]:
        self._refuse_bad_names()
        for mention in dict.fromkeys(mention for term in self.terms for mention in term.mentions):
            if not mention.is_generated:
                self._mention(mention)
        self._namings()
        keys = (
            list(self._keys()) if self.draft.has_deck_file and self.deck.path in self.draft.text_files else []
        )
        if not self.uses:
            known = [term.name for term in self.vocabulary.terms if term not in self.terms]
            hint = did_you_mean(self.old, known) or "`printkit terms` lists the names that it has."
            raise Problem("unknown-term", f"{self.deck.name} has no card or term '{self.old}'", hint)
        self.rewording.finish(*([(self.deck.path, keys)] if keys else []))
        if self.cards and self.draft.edit.files:
            follow_in_translations(self.draft, self._target_now)
            self._keep_identity()
        files = list(dict.fromkeys([self.deck.path, *(use.position.file for use in self.uses.values())]))
        return sorted(
            self.uses.values(),
            key=lambda use: (
                files.index(use.position.file),
                use.position.line or 0,
                use.position.column or 0,
            ),
        )

    def _as_defined(self, old: str) -> str:
        """The user's own capitals decide what counts as a change of case."""
        name = self.terms[0].name if self.terms else old
        return old if name.casefold() == old.casefold() else name

    def _refuse_bad_names(self) -> None:
        if not self.new or self.new == self.old:
            raise Problem("bad-value", "the new name is empty, or the same as the old one", "Give another.")
        if self.kind == "field":
            hint = "Change its column's heading, or give it a label under [fields]."
            raise Problem("cannot-edit", f"'{self.old}' is a field, and not a card or a term", hint)
        symbols = (s for s in self.deck.symbols.values() if fold(self.old) in (fold(s.id), fold(s.name)))
        if not self.cards and (symbol := next(symbols, None)):
            hint = f'Give it name = "{self.new}": every way in which it is typed then keeps working.'
            raise Problem("cannot-edit", f"'{self.old}' is a symbol", hint, symbol.origin)
        if self.cards and not is_usable(self.new):
            raise Problem("bad-value", "a reference cannot hold [, ] or |", "Choose a name without them.")
        others = [c for c in self.references.matches(self.new) if c not in self.cards] if self.cards else []
        tables = (self.deck.terms, self.deck.types, self.deck.keywords)
        is_taken = any(self.new in table and self.old in table for table in tables)
        if others or is_taken:
            message = f"there is a {self.kind} '{self.new}' already"
            raise Problem(
                "name-taken", message, "Choose another name.", others[0].where() if others else None
            )

    def _mention(self, mention: Mention) -> None:
        typed, position = mention.typed, mention.position()
        is_name = mention.text.role == "name" and mention.card is not None
        if is_name and mention.card and self.cards:
            if folded(mention.card.name) != folded(self.old):
                return  # 'Rats' and 'The Rat' are other cards than 'Rat'.
            typed, position = mention.card.name, mention.card.where("name", mention.card.name)
        elif mention.names_a_card and self._names_another_card(mention):
            return
        new = self._in_form(typed, mention)
        reason = self._why_left(mention, position)
        words = None if reason else self.rewording.at(position, typed)
        if not reason and words is None:
            reason = "it is put together from other words"
        if is_name and self.cards and reason and not (position.file and self.draft.why_fixed(position.file)):
            message = f"'{self.old}' is not typed as a name of its own, so it cannot be renamed"
            raise Problem("cannot-edit", message, "Change what the name is made from.", position)
        if words:
            self._replace(words, new)
        label = mention.card.label if mention.card and mention.card.id else None
        self.uses.setdefault(
            position, Use(position, " ".join(typed.split()), " ".join(new.split()), label, reason)
        )

    def _names_another_card(self, mention: Mention) -> bool:
        named = self.references.matches(str(mention))
        return bool(self.cards and named and named[0] not in self.cards and named[0].name == str(mention))

    def _in_form(self, typed: str, mention: Mention) -> str:
        if mention.is_short:
            return in_the_form_of(typed, self.old.split()[-1], self.new.split()[-1])
        return in_the_form_of(typed, self.old, self.new, self.vocabulary.game.is_english)

    def _why_left(self, mention: Mention, position: Position) -> str | None:
        if position.file and (reason := self.draft.why_fixed(position.file)):
            return f"{position.file.name} {reason}"
        is_left = self._may_be_everyday(mention) or (self.doubtful == "none" and mention.is_ordinary)
        return "it may be the everyday word" if is_left and self.doubtful != "all" else None

    def _may_be_everyday(self, mention: Mention) -> bool:
        if not mention.words or (not self.cards and mention.text.role != "flavor"):
            return False
        first, *others = mention.words
        if not self.cards:
            return not first.is_capitalised
        if mention.is_short:
            return self.old.split()[-1] != self.new.split()[-1] and len(self.new.split()) > 1
        if not mention.is_ordinary or others or len(mention.terms) > 1:
            return False
        before = [word.lower for word in mention.words_before(2)]
        is_noun = any(word in DETERMINERS or word in NUMBER_WORDS or word.isdigit() for word in before)
        return not is_noun or first.stem in GAME_STEMS or first.lower in FUNCTION_WORDS

    def _replace(self, words: Words, new: str) -> None:
        self.rewording.replace(words, new)
        article = _ARTICLE.search(words.string.text, max(0, words.start - 12), words.start)
        if article and self.vocabulary.game.is_english:
            start, end = article.span(1)
            self.rewording.replace(words._replace(start=start, end=end), article_before(new, article[1]))

    def _namings(self) -> None:
        for naming in namings(self.draft, self.rewording):
            typed = str(naming.words)
            if naming.key != "name":
                is_use = not self.cards and folded(typed) == folded(self.old)
                new = in_the_form_of(typed, self.old, self.new)
            else:
                new = self._target_now(typed)
                is_use = any(card in self.cards for card in self.references.matches(typed))
            if is_use:
                reword_label(self.rewording, naming, self.old, self.new)
            if is_use and new != typed:
                self._use(naming.words, new)

    def _target_now(self, typed: str) -> str:
        """What a reference must say afterwards. An id that was typed on the card stays."""
        named = self.references.matches(typed)
        if not named or named[0] not in self.cards:
            return typed
        if folded(typed) == folded(self.old):
            return self.new
        is_typed = "id" in named[0].key_origins
        return typed if is_typed else typed.replace(slugify(self.old), slugify(self.new), 1)

    def _use(self, words: Words, new: str) -> None:
        position = self.rewording.position(words)
        if position not in self.uses:
            self._replace(words, new)
            self.uses[position] = Use(position, str(words), new)

    def _keys(self) -> Iterator[Splice]:
        """The tables that are named for it, and the declarations that list it."""
        writer, places = self.draft.toml(), self.draft.places()
        for path in writer.places:
            if (
                len(path) == 2
                and path[0] in ("terms", "types", "keywords")
                and fold(str(path[1])) == fold(self.old)
            ):
                if self.cards and path[0] == "types":
                    continue
                position, new = places.locate(path, None, 0), in_the_form_of(str(path[1]), self.old, self.new)
                self.uses[position] = Use(position, str(path[1]), new)
                yield from writer.rename_key(path, new)
        for string in self.rewording.strings(self.deck.path):
            is_listed = string.path[:1] == ("fields",) and string.path[2:3] in (("choices",), ("types",))
            if is_listed and string.text == self.old:
                self._use(Words(self.deck.path, string, 0, len(string.text)), self.new)

    def _keep_identity(self) -> None:
        """Its art follows it. So does `diff`, by the card's words, or by an id if it has no words."""
        renamed = [c for c in (*self.draft.read().cards, *self.draft.deck.pieces) if c.name == self.new]
        for before, after in zip(self.cards, renamed, strict=False):
            is_bare = not (before.text or before.flavor or before.image or before.fields)
            can_have_id = after.made_by == "table" and not why_not_editable(self.draft, after)
            has_id = "id" in before.key_origins or any(use.new == after.id for use in self.uses.values())
            if is_bare and can_have_id and len(renamed) == 1 and not has_id:
                set_cards(self.draft, {after: {"id": before.id}})
            else:
                carry_art(self.draft, self.deck, before, after)


def _vocabulary_of_everything(deck: Deck, name: str) -> Vocabulary:
    """Also of the cards that are not printed, of the deck's values and components, and of `name` itself."""
    phrases: dict[str, object] = {}
    origins: dict[str, Origin] = {}
    for key, value, origin in (
        *(
            (f"value {n}", value, deck.origin / "values" / key)
            for n, (key, value) in enumerate(deck.values.items())
        ),
        ("components", deck.components, deck.origin / "deck" / "components"),
    ):
        phrases[key], origins[key] = value, origin
    cards = [card if card.count else replace(card, count=1) for card in deck.cards]
    pieces = [piece if piece.count else replace(piece, count=1) for piece in deck.pieces]
    rest = Card(id="", name="", fields=phrases, key_origins=origins, is_piece=True)
    whole = replace(deck, cards=cards, pieces=[*pieces, rest])
    vocabulary = learn_vocabulary(whole)
    if vocabulary.named(name):
        return vocabulary
    return learn_vocabulary(replace(whole, terms={**deck.terms, name: Term(name=name, means=NO_TEXT)}))
