"""Many small clubs on the same evening."""
