"""Scores against labelled text."""
