"""The one way to change a project: a change is validated, previewed, committed and undone."""
