"""From a wording to its concept. `coder.Coder` is the way in."""
