"""What every app builds on. No models live here."""
