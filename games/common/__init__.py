"""What every feature of a game needs: finding it, and showing it in the API."""
