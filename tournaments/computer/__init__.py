"""The This computer page, which does on a laptop what a terminal does on a server."""
