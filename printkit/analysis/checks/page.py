"""A finding's page of the manual: what `--explain` prints, and what docs/findings.md holds."""

from dataclasses import dataclass
from textwrap import dedent


@dataclass(frozen=True)
class FindingPage:
    code: str
    summary: str
    text: str
    example: str = ""
    """Part of a deck file that gets the finding."""
    rules: str = ""
    """The example's rulebook."""

    @property
    def markdown(self) -> str:
        parts = [f"### {self.code}", f"Finds {self.summary}.", dedent(self.text).strip()]
        if self.example:
            parts.append(f"```toml\n{dedent(self.example).strip()}\n```")
        if self.rules:
            parts.append(f"With this in the rulebook:\n\n```markdown\n{dedent(self.rules).strip()}\n```")
        return "\n\n".join(parts) + "\n"
