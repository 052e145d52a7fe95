"""The stages of the pipeline, one file each. `medrules.engine.pipeline` calls them in order."""
