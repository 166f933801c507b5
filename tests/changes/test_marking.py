import random

import pytest

from printkit import PrintkitError, build_deck, diff_decks, import_list, load_deck
from printkit.deck.loading.palette import type_colors

OLD, NEW = ["Rat", "Cat", "Dog", "Owl", "Elk"], ["Ant", "Bee", "Fox"]


def sheet(types):
    return "Name,Type,Text\n" + "".join(f"A {name},{name},Draw.\n" for name in types)


def colors(deck):
    return {name: kind.color for name, kind in load_deck(deck).types.items()}


@pytest.mark.parametrize("parts", ["rules", "cards", "pieces,rules"])
def test_what_is_not_printed_is_not_marked(game, tmp_path, parts):
    with pytest.raises(PrintkitError, match="--parts leaves out"):
        build_deck(game.path, out=tmp_path / "out", parts=parts, mark="t")
    assert not (game.folder / "deck.marks.json").exists()


def test_a_mark_needs_only_the_parts_that_the_deck_has(write, tmp_path):
    assert build_deck(write("c.csv", sheet(OLD)), out=tmp_path, parts="cards", mark="t").mark.is_file()


def test_repeating_a_reprint_loses_nothing(write, tmp_path):
    def build(**more):
        return build_deck(path, out=tmp_path, **more)

    path = write("c.csv", "Name,Text\nA,x\nB,x\n")
    build(mark="t")
    write("c.csv", "Name,Text\nA,y\nB,x\n")
    first = build(changed_since="mark:t", mark="t")
    sheets = first.files[0].path.read_bytes()
    for _ in range(2):
        again = build(changed_since="mark:t", mark="t", paper="letter")
        assert first.files[0].path.read_bytes() == sheets
        assert any("--changed-since mark:t~1" in (finding.hint or "") for finding in again.findings)
    assert build(changed_since="mark:t~1", mark="t").pull == first.pull == (("A", 1),)
    write("c.csv", "Name,Text\nA,y\nB,y\n")
    build(changed_since="mark:t", mark="t")
    assert [build(changed_since=f"mark:t~{n}").files[0].cards for n in (1, 2)] == [1, 2]


def test_marked_colours_stay_as_types_come_and_go(write, tmp_path):
    path = write("c.csv", sheet(OLD))
    build_deck(path, out=tmp_path, mark="t")
    before = colors(path)
    write("c.csv", sheet([*NEW, *reversed(OLD[1:])]))
    assert len(set(colors(path).values())) == 7
    assert all(colors(path)[name] == before[name] for name in OLD[1:])
    result = build_deck(path, out=tmp_path, changed_since="mark:t")
    assert (result.files[0].cards, result.pull) == (3, (("A Rat", 1),))
    assert colors(import_list(path, out=tmp_path / "deck").deck_file) == colors(path)


def test_without_a_mark_a_new_type_moves_few_others():
    chance, moved = random.Random(1), 0
    for _ in range(200):
        names = [str(chance.random()) for _ in range(5)]
        before, after = type_colors(names[:4], {}), type_colors(names, {})
        moved += sum(before[name] != after[name] for name in before)
    assert moved / 800 < 0.2


def test_a_colour_that_has_to_move_is_explained_and_can_be_pinned(game, tmp_path):
    game.edit('name = "Rat"', 'name = "Rat"\ntype = "Big Rat"')
    game.mark()
    old = colors(game.path)["Big Rat"]
    game.edit("[values]", f'[types.Owl]\ncolor = "{old}"\n[values]')
    reprint = build_deck(game.path, out=tmp_path / "out", changed_since="mark:one")
    for result in (diff_decks("mark:one", game.path), reprint):
        [hint] = [finding.hint for finding in result.findings if finding.code == "types-recoloured"]
        assert f'"Big Rat".color = "{old}"' in hint
    game.edit("[values]", f'[types."Big Rat"]\ncolor = "{old}"\n[values]')
    assert diff_decks("mark:one", game.path).changed == ()
