"""Keeps contact details, queues letters and delivers them."""
