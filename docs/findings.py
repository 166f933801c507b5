"""Remakes docs/findings.md from the pages that `check --explain` prints: python -m docs.findings"""

from pathlib import Path

from printkit.analysis.checks.catalogue import SECTIONS

FILE = Path(__file__).with_suffix(".md")
_OPENING = """\
<!-- Made by `python -m docs.findings` from printkit/analysis/checks/pages. Change the text there. -->

# Findings

What each finding of [`printkit check`](checks.md) means. `printkit check --explain CODE` prints the same.
"""


def reference() -> str:
    parts = [_OPENING, "| About | Codes |\n|---|---|"]
    for title, pages in SECTIONS.items():
        parts[1] += f"\n| {title} | {', '.join(f'[{page.code}](#{page.code})' for page in pages)} |"
        parts += [f"## {title}\n", *(page.markdown for page in pages)]
    parts[1] += "\n"
    return "\n".join(parts)


if __name__ == "__main__":
    FILE.write_text(reference(), encoding="utf-8", newline="\n")
