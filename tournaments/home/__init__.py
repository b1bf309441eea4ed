"""The pages that people arrive at: a club's page and a player's own."""
