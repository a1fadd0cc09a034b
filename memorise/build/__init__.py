"""From `rules/pipeline.yaml` to doit tasks, with the cache and the workers that they use."""
