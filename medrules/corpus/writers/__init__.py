"""One module per output format. `corpus.writing.WRITERS` lists them."""
