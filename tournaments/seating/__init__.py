"""Who sits with whom. Pure code: `planner.plan` is the way in."""
