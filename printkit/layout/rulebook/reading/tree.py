"""Arranges Markdown's tokens as a tree, in which HTML's blocks enclose what stands between their tags."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from printkit.layout.rulebook.reading.html_tags import BLOCK_TAGS, HEADINGS

Node = tuple[Token, list["Node"]]
_DEEPEST_HTML = 20
"""Tags below this depth are passed over, and their text is kept."""
# HTML lets these go unclosed: each is ended by a tag that cannot stand inside it.
_CELLS = {"td", "th"}
_ENDED_BY = {
    **dict.fromkeys(("p", *HEADINGS), BLOCK_TAGS - {"center"}),
    **dict.fromkeys(_CELLS, frozenset({*_CELLS, "tr", "tbody", "tfoot"})),
    **dict.fromkeys(("dd", "dt"), frozenset({"dd", "dt"})),
    "tr": frozenset({"tr", "tbody", "tfoot"}),
    "li": frozenset({"li"}),
}


def tree(tokens: Sequence[Token]) -> list[Node]:
    stack: list[list[Node]] = [[]]
    for token in tokens:
        if token.nesting < 0:
            stack.pop()
            continue
        children: list[Node] = []
        stack[-1].append((token, children))
        if token.nesting > 0:
            stack.append(children)
    return stack[0]


def paragraph_of(inline: Token) -> Node:
    return Token("paragraph_open", "p", 1, map=inline.map, meta=inline.meta), [(inline, [])]


def with_html_nested(nodes: Sequence[Node], depth: int) -> list[Node]:
    """The siblings, with a "tag" node around the content of each HTML block. `depth` blocks are open."""
    top: list[Node] = []
    opened: list[Node] = []
    for token, children in (part for node in nodes for part in _split_at_tags(node)):
        if token.type != "tag" or token.meta.get("is_nested"):
            (opened[-1][1] if opened else top).append((token, children))
        elif token.info == "/":
            names = [tag.tag for tag, _ in opened]
            if token.tag in names:
                del opened[len(names) - 1 - names[::-1].index(token.tag) :]
        else:
            while opened and token.tag in _ENDED_BY.get(opened[-1][0].tag, ()):
                opened.pop()
            if depth + len(opened) < _DEEPEST_HTML:
                token.meta["is_nested"] = True
                (opened[-1][1] if opened else top).append((token, children))
                if token.tag != "hr":
                    opened.append((token, children))
    return top


def _split_at_tags(node: Node) -> Iterator[Node]:
    """A paragraph as the block tags in it, and a paragraph for each stretch between them."""
    inline = node[1][0][0] if node[0].type == "paragraph_open" else None
    tokens = (inline.children or []) if inline else []
    tags = [i for i, token in enumerate(tokens) if token.type == "tag" and token.tag in BLOCK_TAGS]
    if not inline or not tags:
        yield node
        return
    text, line = inline.content, inline.map[0] if inline.map else 0
    start = done = 0
    for index in (*tags, len(tokens)):
        tag = tokens[index] if index < len(tokens) else None
        end = tag.meta["start"] if tag else len(text)
        typed = text[start:end]
        if typed.strip():
            blank = len(typed) - len(typed.lstrip())
            lines = [line + typed.count("\n", 0, blank), line + typed.rstrip().count("\n") + 1]
            line_end = text.find("\n", start + blank)
            # The rest of its first line tells at which column it starts.
            meta = {"rest_of_line": text[start + blank : line_end if line_end >= 0 else None]}
            yield paragraph_of(
                Token(
                    "inline",
                    "",
                    0,
                    map=inline.map and lines,
                    children=tokens[done:index],
                    content=typed.strip(),
                    meta=meta,
                )
            )
        line += typed.count("\n")
        if tag:
            tag.map = inline.map and [line, line + 1]
            yield tag, []
            start, done = tag.meta["end"], index + 1
            line += text.count("\n", end, start)
