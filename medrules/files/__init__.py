"""Encodings, atomic writes and the guard on outputs."""
