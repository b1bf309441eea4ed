"""The page for a big screen in the hall."""
