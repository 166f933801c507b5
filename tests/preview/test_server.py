import http.client
import json
from urllib.parse import urlsplit

import pytest

DECK = '[deck]\nname = "D"\n[[card]]\nname = "A"\nbonus = 1\n'


@pytest.fixture
def call(serve, write):
    write("deck.toml", DECK)
    address = urlsplit(serve())
    assert address.hostname == "127.0.0.1"

    def request(path, body=None, **headers):
        connection = http.client.HTTPConnection(address.hostname, address.port, timeout=60)
        headers = {"Content-Type": "application/json", **{k.replace("_", "-"): v for k, v in headers.items()}}
        connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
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
