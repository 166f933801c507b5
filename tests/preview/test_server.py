import http.client
import json
from urllib.parse import urlsplit

import pytest

from printkit.analysis.changes.fingerprints import Fingerprints
from printkit.app.preview.uploads import MOST_BYTES
from printkit.base.findings import Findings
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import load_deck
from printkit.deck.looks import bundled_looks
from printkit.layout.faces.renderer import FaceRenderer

DECK = '[deck]\nname = "D"\n[[card]]\nname = "A"\nbonus = 1\n'
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script></svg>'
RAW = {"Content_Type": "application/octet-stream"}


@pytest.fixture
def call(serve, write):
    write("deck.toml", DECK)
    return caller(serve())


def caller(url):
    address = urlsplit(url)
    assert address.hostname == "127.0.0.1"

    def request(path, body=None, **headers):
        connection = http.client.HTTPConnection(address.hostname, address.port, timeout=60)
        headers = {"Content-Type": "application/json", **{k.replace("_", "-"): v for k, v in headers.items()}}
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request("POST" if body else "GET", path, data, headers)
        response = connection.getresponse()
        return response.status, response.read()

    request.port = address.port
    return request


def test_other_sites_are_refused_and_only_its_own_output_is_served(call, tmp_path):
    assert call("/")[0] == call("/", Host=f"localhost:{call.port}")[0] == 200
    save = {"id": "a", "changes": {"name": "B"}, "stamp": json.loads(call("/form?id=a")[1])["stamp"]}
    for headers in [
        {"Host": f"other.example:{call.port}"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{call.port + 1}"},
        {"Sec_Fetch_Site": "cross-site"},
    ]:
        assert call("/news?since=-1", **headers)[0] == call("/save", save, **headers)[0] == 403
    assert call("/save", save, Content_Type="text/plain")[0] == 415
    for path in ["/deck.toml", "/page/../routes.py", "/page/..%2froutes.py", "/face/x.png?width=9", "/form"]:
        assert call(path)[0] == 404
    assert (tmp_path / "deck.toml").read_text() == DECK


def test_a_typed_value_prints_as_it_was_typed(call, tmp_path):
    for typed, written in [("7", "7"), ("+1", '"+1"'), ("", None), ("x", None)]:
        stamp = json.loads(call("/form?id=a")[1])["stamp"]
        status, _ = call("/save", {"id": "a", "changes": {"bonus": typed}, "stamp": stamp})
        assert status == (409 if typed == "x" else 200)
        assert (tmp_path / "deck.toml").read_text() == DECK.replace(
            "bonus = 1\n", f"bonus = {written}\n" * bool(written)
        )


def test_a_deck_that_is_broken_from_the_start_is_served_with_its_error(serve, write):
    write("deck.toml", "[deck\n")
    connection = http.client.HTTPConnection(urlsplit(serve()).netloc, timeout=60)
    connection.request("GET", "/news?since=-1")
    assert json.load(connection.getresponse())["broken"][0]["line"] == 1


def test_a_port_in_use_is_named(call, run):
    assert f"cannot use port {call.port}" in run("preview", "--port", call.port, "--no-open", status=1).stderr


def edit(call, action, **given):
    status, answer = call("/edit", {"action": action, **given})
    return status, json.loads(answer) if status != 404 else None


def test_the_other_released_addresses_still_answer(call):
    [card] = json.loads(call("/news?since=-1")[1])["deck"]["cards"]
    key = json.loads(call("/faces", {"ids": [card["id"]]})[1])["a"]
    assert call(f"/face/{key}.png?width=90")[1].startswith(b"\x89PNG")
    assert json.loads(call("/draft", {"id": "a", "changes": {"text": "New."}})[1])["key"] not in (key, None)
    order = "part=sheets&paper=a4&layout=grid"
    assert json.loads(call(f"/documents?{order}")[1])[0]["name"] == "cards"
    assert call(f"/document/cards.pdf?{order}")[1].startswith(b"%PDF")
    assert call(f"/document/cards/0.png?{order}&width=90")[1].startswith(b"\x89PNG")


def test_every_address_that_changes_something_refuses_other_sites(call):
    for path in ("/edit", "/undo", "/keep", "/make", "/columns", "/upload?batch=a&name=a.png"):
        assert call(path, {"a": 1}, Origin="http://other.example")[0] == 403
        assert call(path, {"a": 1}, Content_Type="text/plain")[0] == 415


def test_nothing_outside_the_decks_folder_is_read_or_written(serve, write, tmp_path):
    write("game/deck.toml", DECK.replace('"D"\n', '"D"\nart = "art"\n'))
    secret = write("secret.md", "secret")
    call = caller(serve("game"))
    assert call("/text?file=../secret.md")[0] == 409
    assert edit(call, "save-text", file="../secret.md", to="x", **{"from": "secret"})[0] == 409
    assert edit(call, "set", path=["deck", "rules"], to="../secret.md")[0] == 409
    assert call("/columns", {"list": {"file": "../secret.md"}})[0] == 409
    for flag, status in (("--out", 404), ("--rules", 404), ("--changed-since", 409)):
        assert call("/make", {"command": "build", "options": {flag: str(tmp_path)}})[0] == status
    assert call("/make", {"command": "new", "options": {}})[0] == 404
    assert call("/upload?batch=a&name=../../../up.svg", SVG, **RAW)[0] == 200
    assert edit(call, "add-pictures", batch="a")[1]["paths"] == ["art/up.svg"]
    assert call("/upload?batch=../a&name=up.svg", SVG, **RAW)[0] == call("/art/up.svg")[0] == 404
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game", "secret.md"]
    assert secret.read_text() == "secret"


def test_a_file_that_is_too_large_is_refused(call):
    status, answer = call("/upload?batch=a&name=huge.png", bytes(MOST_BYTES + 1), **RAW)
    assert (status, json.loads(answer)["errors"][0]["code"]) == (409, "limit")


@pytest.mark.parametrize("back", [False, True])
def test_the_decks_own_copy_of_each_look_draws_the_same_and_its_boxes_can_be_changed(call, back):
    [key] = json.loads(call("/state?since=-1")[1])["order"]

    def face():
        return json.loads(call("/faces", {"keys": [key], "back": back})[1])[key]

    def boxes():
        return json.loads(call(f"/boxes?key={key}" + "&back=1" * back)[1])["boxes"]

    for look in (look.name for look in bundled_looks() if look.kind == "card"):
        assert edit(call, "choose-look", name=look)[0] == 200
        before, where = face(), {"key": key, "back": back}
        for index in (0, len(boxes()) - 1):
            box = {"index": index, "id": boxes()[index]["id"], **where}
            assert edit(call, "set-box", values={"texture-size": "9"}, **box)[0] == 200, look
            assert face() == before and boxes()[index]["file"].startswith("templates/my-"), look
        assert edit(call, "add-box", tag="icon", **where)[0] == 200, look
        assert face() != before and boxes()[-1]["isPlaced"], look


@pytest.mark.parametrize("back", [False, True])
@pytest.mark.parametrize(
    ("folder", "look"), [("", None), ("more/", None), ("more/", 0), ("", 1), ("more/", 1)]
)
def test_a_box_added_to_an_expansion_keeps_its_settings_and_its_bases_back(
    serve, write, tmp_path, folder, look, back
):
    looks = [each.name for each in bundled_looks() if each.kind == "card"][1:]
    base = f'[deck]\nname = "D"\ntemplate = "{looks[0]}"\n[look]\npaper = "#ffeecc"\n[[card]]\nname = "A"\n'
    own = "" if look is None else f'template = "{looks[look]}"\n'
    extends = f'extends = "{"../" * bool(folder)}deck.toml"\n'
    files = (
        write("deck.toml", base),
        write(f"{folder}more.toml", f'[deck]\nname = "E"\n{extends}{own}[[card]]\nname = "B"\n'),
    )

    def loaded():
        return [load_deck(file, ReadOptions(root=tmp_path)) for file in files]

    settings = [deck.look for deck in loaded()]
    call = caller(serve(f"{folder}more.toml", "--root", "."))
    [key] = json.loads(call("/state?since=-1")[1])["order"]
    faces = []
    for tag in ("icon", "shape", None):
        faces.append(json.loads(call("/faces", {"keys": [key], "back": back})[1])[key])
        assert not tag or edit(call, "add-box", tag=tag, key=key, back=back)[0] == 200
    assert all(faces) and len(set(faces)) == 3
    assert [deck.look for deck in loaded()] == settings
    backs = [FaceRenderer(deck, Findings()).back(deck.cards[0]) for deck in loaded()]
    assert len({Fingerprints().of(drawing) for drawing in backs}) == 1
    assert back or files[0].read_text() == base
