"""Lets long work write in short steps, and still appear whole or not at all."""
