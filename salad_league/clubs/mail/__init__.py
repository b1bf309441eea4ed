"""Sending mail: addresses, the outbox and its limits."""
