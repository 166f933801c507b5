"""A pseudo-translation: every word in Cyrillic letters, so that what stays English stands out."""

import re

import polib

_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абсдегчнтякгтпорягзтичшхузАБСДЕГЧНТЯКГМПОРЯГЗТИЧШХУЗ",
)
_KEPT = re.compile(r"(\{[^{}]*\}|\[\[[^\[\]|]*(?:\]\]|\|)|<[^<>]*>|\]\([^()]*\)|&\w+;|\bX\b)")


def pseudo(text):
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(_KEPT.split(text)))


def fill(path, translate=pseudo):
    po = polib.pofile(str(path))
    for entry in po:
        entry.msgstr = entry.msgstr or translate(entry.msgid)
    po.save()
