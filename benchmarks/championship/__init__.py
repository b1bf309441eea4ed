"""A national championship on real processes, on loopback. See docs/development/measurements.md."""
