"""Work that spans a club's records: bringing them in, and making up a demonstration."""
