"""Scores, examples, explanations and the differences between two versions of the rules."""
