"""One module per input format, each with `read(source)`. `corpus.reading.READERS` lists them."""
