"""The last stage: facts. It is imported only for a profile that has fact rules."""
