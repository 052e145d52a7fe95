"""Folding, sentences and tokens; text on terminals."""
