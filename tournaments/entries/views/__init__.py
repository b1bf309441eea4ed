"""The pages for registering and for the door."""
