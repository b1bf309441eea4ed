"""From a table's cells to games and players, with no club to look at. Pure."""
