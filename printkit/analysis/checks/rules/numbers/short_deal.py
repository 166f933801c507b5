"""More cards dealt at set-up than the draw pile holds."""

import re
from collections import Counter
from collections.abc import Iterator

from printkit.analysis.checks.rules.numbers.count_claims import claims
from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import root_set
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import counted
from printkit.deck.model import DRAW_PILE

CODE = "number-mismatch"
_PLAYERS = r"(?:(?:each|every) player|everyone|everybody|(?:all |the )?players)"
_TO_EACH = re.compile(rf"(?: \w+)? cards?,?(?: face[ -]\w+,?)? (?:each\b|to {_PLAYERS})")
_EACH_GETS = re.compile(
    rf"\b(?:(?:deal|give) {_PLAYERS}|{_PLAYERS} (?:draws?|takes?|gets?|receives?|(?:is|are) dealt"
    r"|(?:start|begin)s?(?: the game)? with)) (?:an? (?:\w+ )?hand of )?$"
)


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    piles: Counter[str] = Counter()
    for card in game.cards:
        piles[card.pile] += 0 if card.given_only else card.count
    held = piles[DRAW_PILE] or max(piles.values(), default=0)
    declared = [int(number) for number in re.findall(r"\d{1,3}", game.deck.players)]
    most = max(
        declared or [found.number for found in vocabulary.numbers if found.name == "most players"], default=0
    )
    for text in game.explanations if most and game.is_english else ():
        found = vocabulary.quantities[text]
        for each in found:
            is_dealt = each.verb in root_set("deal draw give take hand out") and _TO_EACH.match(each.after)
            if not is_dealt and not (
                each.noun and each.noun[-1].stem == "card" and _EACH_GETS.search(each.before)
            ):
                continue
            players = min(
                (q.number for q in found if q.sentence == each.sentence and q.unit == "player"), default=most
            )
            if players * each.number > held and not re.search(r"their (?:own )?deck", each.sentence.plain):
                message = (
                    f"dealing {each.number:,} each to {counted(players, 'player')} takes "
                    f"{players * each.number:,} cards, but the draw pile holds {held:,}"
                )
                place = (game.deck.origin / "deck" / "players").position()
                related = [Related("the number of players", place)] if declared else []
                # Where the rules count enough cards, the list is only a part of the game, or has no counts.
                is_guess = any(
                    c.subject.kind == "deck" and c.number >= players * each.number for c in claims(vocabulary)
                )
                hint = "Deal fewer, add cards, or allow fewer players."
                yield warning(
                    CODE,
                    each,
                    message,
                    hint,
                    *related,
                    is_guess=is_guess or (game.has_long_rules and held == len(game.cards)),
                )
