"""Moving a project to newer packs, with all that its curators have added or changed."""
