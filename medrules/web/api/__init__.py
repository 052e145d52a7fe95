"""What the pages ask for: one module a page, each a few functions from a request to data."""
