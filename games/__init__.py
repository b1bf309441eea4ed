"""One table's game: its rules, its sheet, its result and the ratings that follow."""
