"""medrules.toml, profiles, and the cache of parsed files."""
