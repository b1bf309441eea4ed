"""Rating formulas. Pure: results in, ratings out."""
