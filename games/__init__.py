"""One game of Canadian Salad: its rules, its scores, its ratings and playing it online."""
