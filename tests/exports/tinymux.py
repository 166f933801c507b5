"""A real TinyMUX server on loopback, with a stand-in for the Dvorak engines."""

import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

INSTALLER = Path("/usr/games/tinymux-install")
_PATIENCE = 60


class Mush:
    """A session with the server, as its wizard."""

    def __init__(self, connection):
        self.connection = connection
        self.questions = 0
        self.heard = ""

    def send(self, text):
        self.connection.sendall("".join(f"{line}\r\n" for line in text.splitlines()).encode("ascii"))

    def ask(self, *expressions):
        """What each expression evaluates to."""
        marks = [f"Q{self.questions + number}Q" for number in range(len(expressions))]
        self.questions += len(marks)
        self.send("\n".join(f"think {m}<[{e}]>{m}" for m, e in zip(marks, expressions, strict=True)))
        start = len(self.heard)
        while f">{marks[-1]}" not in self.heard[start:]:
            received = self.connection.recv(1 << 16)
            assert received, "the server hung up"
            self.heard += received.decode("latin-1")
        answers = dict(re.findall(r"(Q\d+Q)<(.*?)>\1", self.heard[start:], re.DOTALL))
        return [answers[mark] for mark in marks]

    def install_engine(self, parts):
        """Make `loadcard` store its `parts` slash-separated parts."""
        # Behind a full stop, because set() takes a value that starts with _ as an attribute to copy.
        stores = "".join(f"[set(me,CARD_%q0_{part}:.%{part})]" for part in range(parts))
        pattern = "/".join("*" * parts)
        self.send(f"&C_LOAD Engine=$loadcard {pattern}:think [set(me,COUNT:[setr(0,inc(v(COUNT)))])]{stores}")

    def load(self, code, parts):
        """Paste `code`, and read back the parts of each card that arrived."""
        self.install_engine(parts)
        self.send(code)
        # The engine's work is queued, so a last queued command tells when it is done.
        token = f"done{self.questions}"
        self.send(f"finished {token}")
        deadline = time.monotonic() + _PATIENCE
        while self.ask("get(Engine/DONE)") != [token]:
            assert time.monotonic() < deadline, "the engine never finished"
            time.sleep(0.05)
        count = int(self.ask("get(Engine/COUNT)")[0])
        texts = self._read([f"CARD_{n}_{part}" for n in range(1, count + 1) for part in range(parts)])
        return [tuple(texts[start : start + parts]) for start in range(0, len(texts), parts)]

    def _read(self, attributes):
        """Attributes by their code points, since the server's plain output is lossy."""
        lengths = map(int, self.ask(*(f"strlen(get(Engine/{name}))" for name in attributes)))
        step, texts = 300, dict.fromkeys(attributes, "")
        chunks = [(a, at) for a, n in zip(attributes, lengths, strict=True) for at in range(0, n, step)]
        for first in range(0, len(chunks), 20):
            batch = chunks[first : first + 20]
            answers = self.ask(
                *(
                    f"iter(lnum(strlen(setr(1,mid(get(Engine/{name}),{at},{step})))),ord(mid(%q1,itext(0),1)))"
                    for name, at in batch
                )
            )
            for (name, _), points in zip(batch, answers, strict=True):
                texts[name] += "".join(chr(int(point)) for point in points.split())
        return [text[1:].replace("\r\n", "\n") for text in texts.values()]


@contextmanager
def running_server(folder):
    subprocess.run([INSTALLER], cwd=folder, check=True, capture_output=True)
    game = folder / "tinymux" / "game"
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    config = game / "netmux.conf"
    # The stock settings listen on every interface, with a well-known password.
    settings = re.sub(r"(?m)^port .*", f"port {port}", config.read_text())
    settings += "\nip_address 127.0.0.1\nhostnames no\n"
    settings += "command_quota_max 100000\ncommand_quota_increment 100000\n"
    config.write_text(settings)
    server = subprocess.Popen(
        ["./bin/netmux", "-c", "netmux.conf", "-p", "netmux.pid", "-e", "."],
        cwd=game,
        env={**os.environ, "LD_LIBRARY_PATH": "./bin"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        with _connect(server, port) as connection:
            mush = Mush(connection)
            mush.send(
                "connect wizard potrzebie\n@create Engine\n@set Engine=!no_command\n"
                "&C_CLEAR Engine=$cleardeck:@wipe me/CARD_*;&COUNT me=0\n"
                "&C_DONE Engine=$finished *:think [set(me,DONE:%0)]\ndrop Engine"
            )
            assert mush.ask("add(1,2)") == ["3"]
            yield mush
    finally:
        server.terminate()
        try:
            server.wait(10)
        except subprocess.TimeoutExpired:
            server.kill()


def _connect(server, port):
    deadline = time.monotonic() + _PATIENCE
    while True:
        assert server.poll() is None, "the server stopped"
        try:
            return socket.create_connection(("127.0.0.1", port), timeout=_PATIENCE)
        except ConnectionRefusedError:
            assert time.monotonic() < deadline, "the server never listened"
            time.sleep(0.1)
