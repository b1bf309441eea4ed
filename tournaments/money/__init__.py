"""Keeps the ledger of fees, dues and prizes, and works out the cash box."""
