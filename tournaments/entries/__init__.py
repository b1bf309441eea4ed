"""Registration, the waiting list and checking in at the door."""
