"""What every feature of a tournament needs: finding it, locking it and reading it."""
