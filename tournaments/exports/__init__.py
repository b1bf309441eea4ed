"""Large downloads, which the worker makes."""
