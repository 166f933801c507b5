import random

from printkit.analysis.checks.run import check_deck

PIECES = (
    "\" “ ” ' ( ) : . , ! - × x \n ** * {n} {icon:heart} [[Crate]] <b> \\ | 3 ² ٣ fİve six 1,000 ß é 絵 "
    "Crate Crates Extra Thing-Living The the the a an of it's SMB Shatter: d6 counters deck has cards "
    "There are deal to each player Give destroy all next to adjacent costs card type means"
)


def test_no_text_breaks_a_check_or_misplaces_a_fix(make_deck):
    rng, pieces = random.Random(5), PIECES.split(" ")

    def text(length):
        return "".join(
            rng.choice(pieces) + rng.choice(("", " ", " ", " ")) for _ in range(rng.randint(0, length))
        )

    more = 'language = "en"\nplayers = "2-4"\n[values]\nn = 4\n[types.Extra]\ngiven_only = true\n'
    more += '[terms."("]\nmeans = "x"\ninstead_of = ["", "+1", "\\\\", "adjacent"]'
    codes = set()
    for _ in range(60):
        cards = [{"name": text(3), "type": text(1), "text": text(25), "cost": text(5)} for _ in range(6)]
        rules = f"# {text(3)}\n\n{text(60)}\n\n- {text(9)}\n\n| Card | Cost |\n|-|-|\n| Crate | {text(2)} |"
        deck = make_deck({"name": "Crate", "type": "Extra", "cost": 2}, *cards, rules=rules, more=more)
        for finding in check_deck(deck, draw=False, all_rules=True).findings:
            codes.add(finding.code)
            if fix := finding.fix:
                line = fix.position.file.read_text(encoding="utf-8").split("\n")[fix.position.line - 1]
                assert line.startswith(fix.old, fix.position.column - 1)
    assert {"spelling", "number-mismatch", "term-drift", "missing-component"} <= codes
