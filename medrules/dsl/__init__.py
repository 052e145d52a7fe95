"""The rule language: grammar, parser and name checks."""
