"""A club's games besides Canadian Salad, which are scored by totals."""
