"""The language server: `medrules.editing` behind the Language Server Protocol."""
