"""Sets the years that a date may have. Any other is a slip of the keys."""

# Far enough from the calendar's ends that no change of time zone can overflow it.
FIRST_YEAR, LAST_YEAR = 1900, 2200
