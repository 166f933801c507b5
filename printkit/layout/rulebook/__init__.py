"""Rulebooks: Markdown and directives in, pages and a folded booklet out."""
