"""A tournament's standings, ties and penalties."""
