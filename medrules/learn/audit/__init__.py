"""Finding inconsistent labels, and correcting those that the user picks."""
