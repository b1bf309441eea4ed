#!/usr/bin/env python
"""The same entry point as the installed `salad-league` command."""

from salad_league.cli import main

if __name__ == "__main__":
    main()
