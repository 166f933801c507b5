"""Changes to a deck that know its cards and terms. They are made in a draft, which `documents` writes."""
