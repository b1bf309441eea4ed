from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent  # of the checkout
