"""Who someone is: users, one-time links and API tokens."""
