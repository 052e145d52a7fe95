"""Lints for rules and lexicons, their fixes and reports, and the formatting of a project's files."""
