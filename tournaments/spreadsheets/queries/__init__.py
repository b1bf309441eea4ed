"""Plans and previews an import, and builds the downloads."""
