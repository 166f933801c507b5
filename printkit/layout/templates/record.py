"""The form in which a template sees a card, the deck and their like."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any


class Record(Mapping[str, Any]):
    """Named values. Those in `blanks` exist on other records of the kind, and are none on this one."""

    __slots__ = ("blanks", "data", "kind")

    def __init__(self, kind: str, data: Mapping[str, Any], blanks: Collection[str] = ()) -> None:
        self.kind, self.data, self.blanks = kind, data, blanks

    def __getitem__(self, name: str) -> Any:
        return self.data[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return self.kind
