"""Undo and redo."""

from typing import NamedTuple

from printkit.base.findings import Problem
from printkit.documents.edit import Edit

_MOST_STEPS = 200
_MOST_BYTES = 400_000_000


class Step(NamedTuple):
    label: str
    edit: Edit

    @property
    def size(self) -> int:
        return sum(
            len(change.before or b"") + len(change.after or b"") for change in self.edit.files.values()
        )


class History:
    def __init__(self) -> None:
        self._done: list[Step] = []
        self._undone: list[Step] = []

    def add(self, step: Step) -> None:
        self._done.append(step)
        self._undone.clear()
        while self._done[1:] and (self._done[_MOST_STEPS:] or sum(s.size for s in self._done) > _MOST_BYTES):
            del self._done[0]

    def take_back(self, redo: bool) -> Step | None:
        """Undo or redo one step. One that the files no longer allow is dropped, to reach the rest."""
        source, target = (self._undone, self._done) if redo else (self._done, self._undone)
        if not source:
            return None
        step = source[-1]
        try:
            target.append(step._replace(edit=step.edit.inverse().apply()))
        except Problem as problem:
            if problem.code != "changed-on-disk":
                raise
            source.pop()
            message = f"'{step.label}' cannot be {'redone' if redo else 'undone'}: {problem.message}"
            raise Problem(problem.code, message, "That step is passed over.", problem.position) from None
        source.pop()
        return step

    def labels(self) -> dict[str, str | None]:
        stacks = {"undo": self._done, "redo": self._undone}
        return {name: steps[-1].label if steps else None for name, steps in stacks.items()}
