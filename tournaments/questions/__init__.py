"""Questions at registration, and the answers that only organisers and the entrant see."""
