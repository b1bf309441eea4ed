"""Drawing, publishing and closing rounds, with their clocks, cuts and table changes."""
