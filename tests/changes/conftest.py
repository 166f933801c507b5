import pytest
from PIL import Image

DECK = """[deck]
name = "Game"
[values]
hand = 5
[fields.note]
show = false
[[card]]
name = "Rat"
count = 3
text = "Draw up to {hand} cards."
[[card]]
name = "Cat"
count = 2
text = "Discard a rodent from any crew."
note = "too strong?"
[[card]]
name = "Map"
image = "map.png"
template = "map.j2"
[[piece]]
name = "Cheese"
size = "20x20mm"
"""


class Game:
    def __init__(self, write):
        self.path = write("game/deck.toml", DECK)
        self.folder = self.path.parent
        write("game/map.j2", '<card fill="white"><image src="{{ art }}"/></card>')
        self.paint("teal")

    def paint(self, color, name="map.png"):
        Image.new("RGB", (400, 560), color).save(self.folder / name)

    def edit(self, old, new, name="deck.toml"):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), "utf-8")

    def mark(self, name="one"):
        from printkit.analysis.changes.marks import marking
        from printkit.deck.loading.load import load_deck

        with marking(load_deck(self.path), name) as files:
            [(path, data)] = files.items()
            path.write_bytes(data)
        return path


@pytest.fixture
def game(write):
    return Game(write)
