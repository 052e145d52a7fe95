"""Labelled text: auditing it, augmenting it, and taggers trained on it."""
