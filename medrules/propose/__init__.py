"""Proposing lexicon entries from notes, and reviewing them."""
