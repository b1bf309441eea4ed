"""Pages to print: score sheets, seating, standings and players' cards."""
