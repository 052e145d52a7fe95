"""The operating system's errors, which Python words in English whatever the locale."""

from medrules.messages import deferred, tr

_USUAL = (
    deferred("Address already in use"),
    deferred("File exists"),
    deferred("File name too long"),
    deferred("Is a directory"),
    deferred("No space left on device"),
    deferred("No such file or directory"),
    deferred("Not a directory"),
    deferred("Permission denied"),
    deferred("Read-only file system"),
)


def cause_of(error: OSError) -> str:
    said = error.strerror or str(error)
    return tr(said) if said in _USUAL else said
