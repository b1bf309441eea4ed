"""Games, hands and disputes in the API, with a token or with a table's code."""
