"""Running a profile over a corpus: worker processes, output that is whole or absent, and resuming."""
