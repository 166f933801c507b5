import pytest

from printkit.base.names import slugify
from printkit.deck.model import Card


def card(name, **settings):
    return Card(**{"id": slugify(name), "name": name, **settings})


@pytest.mark.parametrize(
    "typed",
    [
        *("art/Big Rat.png", "Big Rat.png", "big rat.PNG", "ART\\big rat.png", "Big Rat", " big_rat "),
        *("Big Rat.jpg", "https://example.com/Big Rat.png?raw=1"),
    ],
)
def test_a_typed_path_is_forgiven(studio, typed):
    path = studio.save("art/Big Rat.png")
    assert studio.open().aspect(typed) == 1
    assert (studio.library.files, studio.codes()) == ([path], [])


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Talking Muffin!", "art/talking-muffin.png"),
        ("Épée", "Images/E\u0301pe\u0301e.JPG"),
        ("Mr. O'Neil", "img/set one/MrONeil.webp"),
        ("Either/Or", "either_or.png"),
        ("龍", "art/龍.png"),
    ],
)
def test_art_is_found_by_the_cards_name(studio, name, file):
    studio.save(file)
    found = studio.open().for_card(card(name))
    assert (studio.folder / found).samefile(studio.folder / file)
    assert studio.library.aspect(file) == 1


@pytest.mark.parametrize(
    ("name", "file"), [("Attack -1", "attack+1.png"), ("Level 1-2", "level12.png"), ("???", "!!!.png")]
)
def test_another_cards_art_is_not_taken(studio, name, file):
    studio.save(file)
    assert studio.open().for_card(card(name)) == ""


def test_cards_of_one_name_have_pictures_by_id(studio):
    studio.save("art/rat.png"), studio.save("art/rat-2.png")
    found = [studio.open().for_card(card("Rat", id=id_)) for id_ in ("rat", "rat-2", "rat-3")]
    assert found == ["art/rat.png", "art/rat-2.png", "art/rat.png"]


def test_a_choice_between_files_is_reported(studio):
    studio.save("art/rat.png"), studio.save("art/rat.jpg")
    assert studio.open().for_card(card("Rat")) == "art/rat.png"
    assert studio.finding().message == "'Rat' fits 'art/rat.png' and 'art/rat.jpg'; the first is printed"


def test_missing_art_is_one_warning_and_placeholders(studio):
    studio.save("art/dragon.png")
    studio.open()
    for name in ["dargon.png", *(f"{n}.png" for n in range(8))]:
        assert studio.see(name).getpixel((2, 2)) != (255, 255, 255)
    finding = studio.finding()
    assert (finding.code, finding.severity) == ("missing-art", "warning")
    assert finding.message == "9 pictures are not there yet: 'dargon.png', '0.png', '1.png' and 6 more"
    assert finding.hint == "Did you mean 'dragon.png'?"


def test_a_missing_art_folder_is_reported(studio):
    studio.open(art="pictures")
    assert studio.finding().message == "the art folder 'pictures' is not there yet"


def test_nothing_outside_the_root_is_read(studio):
    secret = studio.save("../secret.png")
    (studio.folder / "rat.png").symlink_to(secret)
    for src in ("../secret.png", "..\\secret.png", str(secret), "rat.png", "RAT"):
        assert studio.open().aspect(src) is None
        assert studio.codes() == ["outside-root"]
    assert studio.open().aspect(studio.library.for_card(card("Rat"))) is None
    assert studio.codes() == ["outside-root"]
    assert studio.open(art="..").for_card(card("Secret")) == ""
    assert "outside-root" in studio.codes()


@pytest.mark.parametrize(
    ("typed", "file"),
    [
        ("C:\\Users\\me\\Big Rat.png", "art/Big Rat.png"),
        ("C:\\Users\\me\\Bilder\\Markt.PNG", "bilder/Markt.PNG"),
        ("/Users/me/game/a/b/rat.png", "a/b/rat.png"),
        ("\\\\server\\share\\bilder\\rat.png", "bilder/rat.png"),
    ],
)
def test_another_machines_path_is_found_by_its_tail(studio, typed, file):
    path = studio.save(file)
    studio.save("b/rat.png")
    assert studio.open().aspect(typed) == 1
    assert (studio.library.files, studio.codes()) == ([path], ["moved-art"])


def test_a_tail_cannot_lead_outside(studio):
    studio.save("../private/rat.png")
    (studio.folder / "link").symlink_to(studio.folder.parent / "private")
    for typed in ("C:\\me\\..\\private\\rat.png", "C:\\me\\link\\rat.png"):
        assert studio.open().aspect(typed) is None
        assert studio.codes() == ["outside-root"]
        assert "Copy rat.png into the folder 'art'" in studio.finding().hint


def test_a_bare_name_is_sought_where_other_cards_point(studio):
    path = studio.save("bilder/Markt.PNG")
    assert studio.open().aspect("Markt.PNG") is None
    mill = card("Mill")
    mill.image = "bilder\\Mill.png"
    assert studio.open(cards=[mill]).aspect("Markt.PNG") == 1
    assert (studio.library.files, studio.codes()) == ([path], [])
