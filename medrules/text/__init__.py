"""Folding, sentences and tokens; text files and text on terminals."""
