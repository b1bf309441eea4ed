"""What the import commands share."""
