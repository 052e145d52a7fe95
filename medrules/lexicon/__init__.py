"""YAML lexicons: the model, the reader and edits."""
