"""The record of background work that failed or is waiting."""
