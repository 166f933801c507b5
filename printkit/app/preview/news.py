"""Tells waiting pages what has changed since they last asked."""

import os
import threading
from collections.abc import Callable, Collection, Mapping
from typing import Any

_LONGEST_WAIT = 20
_EDITIONS_OF_A_RUN = 1_000_000


class News:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        # A page that outlives the server must not take a new one's news for old.
        self._first = self._edition = int.from_bytes(os.urandom(4)) * _EDITIONS_OF_A_RUN
        self._parts: dict[str, tuple[int, Any]] = {}
        self._cards: dict[str, tuple[int, Any]] = {}
        self._is_closed = False

    def publish(self, cards: Mapping[str, Any] | None = None, **parts: Any) -> None:
        """A part that is a function is worked out when it is asked for. `cards` are sent one by one."""
        with self._changed:
            self._edition += 1
            self._parts |= {name: self._dated(self._parts.get(name), value) for name, value in parts.items()}
            if cards is not None:
                self._cards = {key: self._dated(self._cards.get(key), card) for key, card in cards.items()}
                self._parts["order"] = self._dated(self._parts.get("order"), list(cards))
            self._changed.notify_all()

    def since(self, edition: int, wanted: Collection[str], wait: bool = True) -> dict[str, Any]:
        with self._changed:
            if wait:
                self._changed.wait_for(lambda: edition != self._edition or self._is_closed, _LONGEST_WAIT)
            is_whole = not self._first <= edition <= self._edition
            since = -1 if is_whole else edition
            news = {name: part for name, (at, part) in self._parts.items() if at > since and name in wanted}
            if "cards" in wanted:
                news |= {
                    "whole": is_whole,
                    "cards": [card for at, card in self._cards.values() if at > since],
                }
            news["edition"] = self._edition
        return {name: part() if callable(part) else part for name, part in news.items()}

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def _dated(self, known: tuple[int, Any] | None, value: Any | Callable[[], Any]) -> tuple[int, Any]:
        return known if known and known[1] == value else (self._edition, value)
