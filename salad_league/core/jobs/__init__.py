"""Queues background work, and runs it with or without Celery."""
