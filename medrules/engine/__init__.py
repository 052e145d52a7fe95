"""Compiled tables and the stages of the pipeline, one file each."""
