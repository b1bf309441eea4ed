"""The rules page, the presets, and the editor for a club's own rules."""
