"""Remakes docs/images from real output: python -m docs.pictures [PAGE]..., such as readme or printing."""

import sys
from importlib import import_module

PAGES = ("readme", "tutorial", "guides", "looks", "templates", "printing", "publishing", "preview")

if not set(sys.argv[1:]) <= set(PAGES):
    sys.exit(__doc__)
for page in sys.argv[1:] or PAGES:
    import_module(f"docs.pictures.{page}").main()
