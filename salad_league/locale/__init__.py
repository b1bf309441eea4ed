"""Catalogues, and the formats in which we depart from Django's."""
