"""Who is calling the API, and the routes of their own account."""
