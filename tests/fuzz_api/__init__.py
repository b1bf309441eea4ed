"""`make fuzz-api`: schemathesis against a throwaway site on loopback."""
