import pytest

from printkit.base.findings import PrintkitError
from printkit.jobs.printing.build import build_deck
from printkit.jobs.printing.settings import PrinterSettings, load_settings, save_settings, settings_file
from tests.sheets.paper import read_sides, write_deck
from tests.sheets.test_backs import cards_with_their_backs


@pytest.fixture
def deck(tmp_path):
    return write_deck(tmp_path / "trial", ["count = 3"])


def test_saved_settings_are_used_announced_and_can_be_left_out(deck, tmp_path, run):
    pdf = tmp_path / "output/trial/trial-cards.pdf"
    run("build", "trial", "--layout", "duplex")
    plain = pdf.read_bytes()
    run("calibrate", "--save", "--paper", "letter", "--flip", "short", "--back-offset", "-1.5,0.5")
    said = run("build", "trial", "--layout", "duplex").stderr
    assert "--paper letter --flip short --back-offset -1.5,0.5" in said
    sides = read_sides(pdf)
    assert sides[0].width == pytest.approx(215.9)
    assert cards_with_their_backs(sides, "short", (-1.5, 0.5)) == {"0": 3}
    assert not run("build", "trial", "--layout", "duplex", "--no-settings").stderr
    assert pdf.read_bytes() == plain
    run("calibrate", "--forget")
    assert load_settings() == PrinterSettings()


def test_a_flag_beats_a_saved_setting_and_only_what_counts_is_announced(deck, tmp_path):
    save_settings(paper="letter", back_offset=(1, 1))
    assert not build_deck(deck, out=tmp_path, paper="a4", use_settings=True).findings
    result = build_deck(deck, out=tmp_path, layout="duplex", back_offset="0,0", use_settings=True)
    (finding,) = result.findings
    assert "--paper letter, from" in finding.message
    assert cards_with_their_backs(read_sides(result.files[0].path), "long") == {"0": 3}


def test_an_offset_is_not_used_for_the_other_edge(deck, tmp_path):
    save_settings(back_offset="1,1")
    result = build_deck(deck, out=tmp_path, layout="duplex", flip="short", use_settings=True)
    assert [finding.severity for finding in result.findings] == ["warning"]
    assert cards_with_their_backs(read_sides(result.files[0].path), "short") == {"0": 3}


def test_the_calibration_sheet_follows_the_saved_settings(tmp_path, run):
    save_settings(paper="letter", back_offset="2,0")
    assert "--paper letter --back-offset 2,0" in run("calibrate").stderr
    front, _ = read_sides(tmp_path / "output/calibration.pdf")
    assert front.width == pytest.approx(215.9)
    assert "offset" not in run("calibrate", "--flip", "short").stderr.split(", from")[0]


def test_saving_adds_to_what_is_saved():
    save_settings(paper="legal")
    save_settings(back_offset=(0.25, -1))
    assert load_settings() == PrinterSettings("legal", None, "0.25,-1")


@pytest.mark.parametrize("text", ["paper = ", 'paper = "a44"', "paper = 4", 'papr = "a4"'])
def test_damaged_settings_are_an_error_in_their_own_file(deck, tmp_path, text):
    save_settings(paper="a4")
    settings_file().write_text(text)
    with pytest.raises(PrintkitError) as raised:
        build_deck(deck, out=tmp_path, use_settings=True)
    assert [(f.code, f.position.file) for f in raised.value.findings] == [("bad-settings", settings_file())]
