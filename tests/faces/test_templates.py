import os

import pytest


@pytest.mark.parametrize(
    ("line", "message", "hint"),
    [
        ("<text>{{ card.nmae }}</text>", "card has no 'nmae'", "'name'"),
        ("<text>{{ card.items }}</text>", "card has no 'items'", "It has"),
        ("<text>{{ name }}</text>", "'name' is undefined", "card.name"),
        ("<text>{{ card.name | uper }}</text>", "no filter named 'uper'", "'upper'"),
        ("<text>{{ card.name </text>", "unexpected", "}}"),
        ("<text>{{ card.cost + 1 }}</text>", "has no 'cost'", "lacks the field"),
        ("<text>{{ 1 / 0 }}</text>", "division by zero", "values"),
        ("<text>{{ card.name.upper }}</text>", "cannot be printed", "()"),
        ("<colunm/>", "<colunm> is not a box", "'column'"),
        ('<text szie="3"/>', "no attribute 'szie'", "'size'"),
        ('<space height="tall"/>', "'tall' is not a length", "3mm"),
        ('<space fill="{{ card.name }}"/>', "'Stowaway' is not a colour", "#7a4b2a"),
        ('<text font="serrif"/>', "no font 'serrif'", "'serif'"),
        ("<row>", "<row> is still open when </card> comes", "</row>"),
        ("<text size=3>x</text>", "'size' has no quotes", 'name="value"'),
        ("<row>loose words</row>", "outside any <text>", "</text>"),
        ("<text><row/></text>", "cannot stand inside <text>", "<b>"),
        ('{% include "clasic" %}', "no template 'clasic'", "'classic'"),
    ],
)
def test_a_mistake_names_the_line_the_card_and_a_way_out(draw, line, message, hint):
    more = '[[card]]\nname = "Other"\ncost = 1'
    (finding,) = draw(f"<card>\n  <space/>\n  {line}\n</card>", more=more).findings
    assert (finding.severity, finding.card) == ("error", "Stowaway")
    assert (finding.position.file.name, finding.position.line) == ("card.j2", 3)
    assert message in finding.message
    assert hint in finding.hint


def test_a_mistake_in_an_imported_macro_is_placed_in_its_own_file(draw, write):
    write("parts/badge.j2", '{% macro badge(n) %}\n<text size="{{ n }}">x</text>\n{% endmacro %}')
    (finding,) = draw('{% from "parts/badge.j2" import badge %}<card>{{ badge("big") }}</card>').findings
    assert (finding.position.file.name, finding.position.line) == ("badge.j2", 2)


def test_a_template_extends_a_bundled_one(draw):
    face = draw('{% extends "classic" %}{% block footer %}<text>No. {{ card.id }}</text>{% endblock %}')
    assert "Stowaway" in face.letters and "No. stowaway" in face.letters


def test_what_a_template_sees(draw):
    shown = (
        "{{ card['Hit points'] }}|{{ card.items }}|{{ card.fields.size }}|{{ card.cost }}|{{ values.hand }}|"
        "{{ deck.cards | map(attribute='name') | join('+') }}|{{ width }}|"
        "{{ '%02d' % 7 }}|{{ card.get('x', 1) }}"
    )
    more = '"Hit points" = 3\nitems = ["a", "b"]\nfields.size = "XL"\n[[card]]\nname = "B"\ncost = 1\n'
    face = draw(f'<card><text size="7">{shown}</text></card>', more=more + "[values]\nhand = 5")
    assert face.letters == "3|a, b|XL||5|Stowaway+B|60.0|07|1"


def test_a_field_can_be_kept_off_the_default_card(draw):
    face = draw("classic", secret="hidden", rarity="Rare", more="[fields.secret]\nshow = false")
    assert "RarityRare" in face.letters.replace(" ", "") and "hidden" not in face.letters


DOUBLING = "{% set n = namespace(v=FIRST) %}{% for i in range(99) %}{% set n.v = NEXT %}{% endfor %}"


@pytest.mark.parametrize(
    "runaway",
    [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% set r = range(99999) | list %}{% for a in r %}{% for b in r if false %}{% endfor %}{% endfor %}",
        "{% macro m(n) %}{{ m(n) }}{% endmacro %}{{ m(1) }}",
        "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(50) }}",
        '{% include "card.j2" %}',
        "{{ 'a' * 10**9 }}",
        "{{ [[1] * 9999] * 9999 }}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ '%1000000000s' % 1 }}",
        "{{ '%*s' | format(1000000000, 1) }}",
        "{{ range(10**9) | list }}",
        "{{ 5 | round(-1000000000) }}",
        "{{ [1] | batch(1000000000, 0) | list }}",
        "{{ ('a' * 99999) | replace('a', 'b' * 99999) }}",
        "{{ ('a' * 99999).replace('', 'b' * 99999) }}",
        "{{ ('a' * 99999).join(['b'] * 9999) }}",
        "{{ range(9999) | join('a' * 99999) }}",
        "{% set s %}{% for i in range(9999) %}" + "x" * 999 + "{% endfor %}{% endset %}",
        "{% for i in range(20000) %}<space/>{% endfor %}",
        "<row>" * 101 + "</row>" * 101,
        "{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}",
        *(
            DOUBLING.replace("FIRST", first).replace("NEXT", following)
            for first, following in [
                ("'ab'", "n.v ~ n.v"),
                ("'ab'", "n.v + n.v"),
                ("'ab'", "'%s%s' % (n.v, n.v)"),
                ("[1]", "[n.v, n.v]"),
                ("[1]", "dict(a=n.v, b=n.v)"),
                ("9", "n.v * n.v"),
            ]
        ),
    ],
    ids=lambda source: source[-50:],
)
def test_a_runaway_template_is_stopped_with_the_limit_named(draw, runaway):
    (finding,) = draw(f"<card>{runaway}</card>").findings
    assert finding.code == "limit" and "the limit is" in finding.message
    assert finding.position.file.name == "card.j2"


@pytest.mark.parametrize(
    "reach",
    [
        "{{ card.name.__class__ }}",
        "{{ range.__globals__ }}",
        "{{ self._TemplateReference__context }}",
        "{{ '{0.__class__}'.format(1) }}",
        "{{ card.text.spans }}",
        "{{ card.data.clear() }}",
        "{{ deck.cards.append(1) }}",
        "{{ 'a'.ljust(9) }}",
        "{{ 'a' | center(9) }}",
        "{{ lipsum(9) }}",
        "{{ [1, 2] | random }}",
    ],
)
def test_a_template_reaches_nothing_but_its_values(draw, reach):
    assert draw(f"<card><text>{reach}</text></card>").codes == ["template-error"]


def test_no_file_outside_the_deck_is_read(draw, tmp_path, tmp_path_factory):
    secret = tmp_path_factory.mktemp("elsewhere") / "secret.j2"
    secret.write_text("<text>secret</text>")
    names = [secret.as_posix(), f"../{secret.parent.name}/secret.j2"]
    if os.name != "nt":
        (tmp_path / "link.j2").symlink_to(secret)
        names.append("link.j2")
    for name in names:
        assert draw(f'<card>{{% include "{name}" %}}</card>').codes == ["outside-root"]
    entity = f'<!DOCTYPE card [<!ENTITY x SYSTEM "{secret.as_uri()}">]><card><text>&x;</text></card>'
    assert draw(entity).codes == ["template-error"]


def test_a_template_saved_by_notepad_is_read_alike(draw, write):
    write("old.j2", "<card>\r\n<text>Café</text>\r\n</card>".encode("utf-16"))
    assert draw("old.j2").letters == "Café"


def test_cards_with_a_box_in_common_are_each_told_of_its_fault(draw):
    face = draw(
        '<card><text size="4">{{ card.type }}</text><text>{{ card.name }}</text></card>',
        type="Rat",
        more='[[card]]\nname = "B"\ntype = "Rat"\n[[card]]\nname = "C"\ntype = "Rat"',
    )
    for card in face.deck.cards:
        face.renderer.front(card)
    assert [finding.card for finding in face.findings] == ["Stowaway", "B", "C"]


def test_a_card_that_only_an_included_template_names_still_counts(draw, write):
    write("name.j2", "<text>{{ card.name }}</text>")
    face = draw('<card>{% include "name.j2" %}</card>', more='[[card]]\nname = "Whistle"')
    assert [face.renderer.front(card).items[0].plain for card in face.deck.cards] == ["Stowaway", "Whistle"]


def test_all_of_a_templates_mistakes_come_in_one_run_and_once(draw):
    template = """<card background="red" padding="3px">
        <text>{{ card.nmae }} {{ card.txet }}</text>
        <img src="x"/>
        <row fill="{{ card.name }}">{{ card.name }}</row></card>"""
    face = draw(template, more='[[card]]\nname = "Whistle"')
    assert face.renderer.has_failed(face.renderer.front(face.deck.cards[1]))
    found = sorted((finding.position.line, finding.hint) for finding in face.findings)
    assert [line for line, _ in found] == [1, 1, 2, 2, 3, 4, 4]
    assert {(1, "Did you mean 'fill'?"), (3, "Did you mean 'image'?")} <= set(found)


def test_card_markup_in_a_template_is_a_warning(draw):
    (finding,) = draw("{# {card.x} #}\n<card><text>{card.name} {{card.name}}</text></card>").findings
    assert (finding.code, finding.position.line, finding.hint) == ("card-markup", 2, "Write {{ card.name }}.")


@pytest.mark.parametrize("declaration", ["", "[fields.pH]\n[fields.hit_points]"])
def test_a_field_has_one_label_whether_or_not_it_is_declared(draw, declaration):
    template = "<card><text>{{ details | map('first') | join('/') }}</text></card>"
    assert draw(template, more=declaration, pH=7, hit_points=3).letters == "pH/Hit points"
