"""The rules of Canadian Salad, with no Django, no clock and no randomness of its own.

Hands are numbered from 1 and seats from 0; only messages for people count seats from 1.
"""
