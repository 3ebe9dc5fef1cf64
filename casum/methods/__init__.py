"""The distil stage: the summarisers that `casum.registry` lists."""
