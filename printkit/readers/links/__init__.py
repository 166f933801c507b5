"""Google Sheets links: what they name, and how to download it."""
