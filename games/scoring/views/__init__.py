"""The pages of games, and the score sheet on a table's phones."""
