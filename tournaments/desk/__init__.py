"""The organiser's desk: the next step, typing scores and correcting them."""
