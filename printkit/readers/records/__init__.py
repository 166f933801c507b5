"""Card lists whose entries name their own keys: JSON, YAML and Markdown."""
