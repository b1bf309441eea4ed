"""The letters that players get: confirmations, reminders, changes and results."""
