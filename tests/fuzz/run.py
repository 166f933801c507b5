"""Fuzzes one parser. With atheris installed, from the project's folder:

    python -m tests.fuzz.run TARGET -max_total_time=90

The targets are in `targets.py`. Other arguments go to libFuzzer.
An input that fails is saved as crash-*; add it to `test_targets.py`.
"""

import random
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["printkit"]):
    from tests.fuzz.targets import TARGETS


def main(name, *arguments):
    target, chance = TARGETS[name], random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number in range(200):
            (corpus / str(number)).write_bytes(target.sample(chance).encode())
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in target.words)
        words.write_text("".join(f'"{word}"\n' for word in escaped), encoding="ascii")
        options = [name, str(corpus), f"-dict={words}", "-max_len=2000", "-timeout=10", *arguments]
        atheris.Setup(options, lambda data: target.check(data.decode(errors="ignore")))
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
