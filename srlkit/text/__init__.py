"""Plain English into sentences and tokens."""
