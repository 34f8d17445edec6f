"""Long runs: workers, shards and resuming."""
