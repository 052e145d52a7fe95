"""Patterns as automata over tokens. Nothing here knows what a clause means."""
