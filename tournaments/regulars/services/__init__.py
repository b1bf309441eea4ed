"""Keeps the lists of regulars and spares, and takes their answers for one night."""
