"""Lexicons in, out and day to day: import, export, search and curation."""
