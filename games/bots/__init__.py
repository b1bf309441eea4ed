"""Computer players: a seat's view in, a card out. It uses no Django and no clock."""
