"""The room's tables, and players' wishes about where they sit."""
