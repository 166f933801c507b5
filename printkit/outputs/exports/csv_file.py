"""The `csv` target."""

from printkit.deck.csv_table import cards_csv
from printkit.outputs.exports.job import Bundle, Job


def export_csv(job: Job) -> Bundle:
    job.report_pieces("the card list")
    name = f"{job.deck.slug}.csv"
    instructions = f"Open {name} in a spreadsheet. Every printkit command reads it back as a deck."
    return Bundle([(name, cards_csv(job.deck))], instructions)
