"""Creates seasons, schedules their nights and seeds their finals."""
