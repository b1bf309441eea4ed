"""The arithmetic of Elo and the other rating systems. It is pure."""
