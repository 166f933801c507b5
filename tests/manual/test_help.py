"""--help puts the common things first, and leaves nothing out."""

import re

from printkit.app.cli.help import FLAG_GROUPS
from tests.manual.test_coverage import FLAGS


def test_every_command_is_listed_once_and_the_preview_first(run):
    listed = re.findall(r"(?m)^  ([a-z]+)  ", run("--help").stdout)
    assert listed[0] == "preview" and sorted(listed) == sorted(FLAGS)


def test_the_common_flags_of_build_come_first_and_none_is_lost(run):
    page = run("build", "--help").stdout
    assert sorted(re.findall(r"(?m)^  (--[a-z-]+)", page)) == sorted(flag for flag, *_ in FLAGS["build"])
    common = re.findall(r"(?m)^  (--[a-z-]+)", page.split("Options:")[1].split("\n\n")[0])
    assert {"--paper", "--layout", "--template"} <= set(common) and len(common) < 10


def test_every_grouped_flag_exists():
    known = {"--help", *(flag for options in FLAGS.values() for names in options for flag in names)}
    assert set(" ".join(FLAG_GROUPS.values()).split()) <= known
