"""How players are ranked. Pure, and in exact fractions: round only to display."""
