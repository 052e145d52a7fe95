"""Examples, case files, and the mentions that differ between two versions of a project."""
