"""The first start of a new site, and the demo club."""
