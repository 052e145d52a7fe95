"""Telling when the reader of a pipe has gone, as `head` and `more` do."""

import errno
import sys


def is_closed_pipe(error: BaseException) -> bool:
    # Windows reports it as EINVAL. A bad file name is EINVAL too, but that error names the file.
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)
