"""Taggers: training, storing, and running them in place of the rules' spans."""
