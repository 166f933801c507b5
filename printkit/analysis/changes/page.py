"""Patch notes as one web page, with the cards before and after. It needs no other file."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape

from printkit.analysis.changes.diff import CardDiff, DeckDiff
from printkit.analysis.changes.notes import Style, about, by_section, contents, details, marked, summary
from printkit.analysis.changes.pictures import CardPicture

_STYLE = Style(
    escape, lambda words: f"<del>{escape(words)}</del>", lambda words: f"<ins>{escape(words)}</ins>"
)
_CSS = """
body { font: 17px/1.5 system-ui, sans-serif; color: #1c1a19 }
body { max-width: 60rem; margin: 2.5rem auto; padding: 0 1.2rem }
h1 { font-size: 2.2rem; line-height: 1.15; margin: 0 }
h2 { border-bottom: 2px solid; margin: 2.6rem 0 0 }
h3 { margin: 0 0 .3rem }
.lead, .about, figcaption { color: #5c5752 }
article { display: flex; flex-wrap: wrap; gap: 1rem 1.8rem }
article { padding: 1.3rem 0; border-bottom: 1px solid #ddd8d2 }
article > div { flex: 1 1 16rem }
article p { margin: .3rem 0; overflow-wrap: anywhere }
article, figure { break-inside: avoid }
article > .pictures { display: flex; gap: .8rem; flex: 0 1 auto }
figure { margin: 0; flex: 0 1 13rem; width: 13rem; min-width: 0 }
img { display: block; width: 100% }
figcaption { font-size: .8rem; text-align: center; margin-top: .4rem }
del { background: #fde3e0; color: #8f1d14 }
del + ins { margin-left: .25em }
ins { background: #dcf3df; color: #135c22; text-decoration: none; font-weight: 600 }
"""


def as_page(diff: DeckDiff) -> str:
    title, said = escape(f"{diff.name}: patch notes"), summary(diff)
    lines = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_CSS}</style>",
        f'<h1>{title}</h1><p class="lead">{escape(said[0].upper() + said[1:])}.</p>',
    ]
    groups = {"New cards": diff.added, "Changed cards": diff.changed, "Removed cards": diff.removed}
    for heading, cards in groups.items():
        lines += [f"<h2>{heading}</h2>"] * bool(cards)
        for card in cards:
            words = details(card, _STYLE) if cards is diff.changed else map(escape, contents(card))
            lines += _entry(card, list(words), cards is diff.changed)
    lines += ["<h2>Rules</h2>"] * bool(diff.rules)
    for section, changes in by_section(diff.rules).items():
        paragraphs = "".join(f'<p dir="auto">{marked(c.old, c.new, _STYLE)}</p>' for c in changes)
        lines.append(f"<article><div><h3>{escape(section)}</h3>{paragraphs}</div></article>")
    return "\n".join([*lines, "</html>", ""])


def _entry(card: CardDiff, words: list[str], is_changed: bool) -> Iterator[str]:
    shown = [("Before", card.before), ("Now", card.after)]
    figures = "".join(
        _figure(card, picture, when if is_changed else "") for when, picture in shown if picture
    )
    yield "<article>" + (f'<div class="pictures">{figures}</div>' if figures else "")
    yield f'<div><h3>{escape(card.label)}</h3><p class="about">{escape(about(card))}</p>'
    yield "".join(f'<p dir="auto">{line}</p>' for line in words) + "</div></article>"


def _figure(card: CardDiff, picture: CardPicture, when: str) -> str:
    caption = f"{when or 'As it was'}, in today's look" if picture.is_remade else when
    image = (
        f'<img alt="{escape(card.label)}" src="data:image/jpeg;base64,{b64encode(picture.jpeg).decode()}">'
    )
    return f"<figure>{image}<figcaption>{escape(caption)}</figcaption></figure>"
