"""A person's own data: downloading it, anonymising a player and deleting an account."""
