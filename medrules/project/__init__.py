"""medrules.toml, packs, profiles, and the cache of parsed files."""
