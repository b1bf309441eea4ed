"""Locks, bulk writes, snapshots and errors of the database."""
