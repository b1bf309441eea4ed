"""Creating, changing, moving, finishing and deleting a tournament."""
