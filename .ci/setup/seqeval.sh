# The reference scorer that `eval` is compared with.
pip install --quiet seqeval
