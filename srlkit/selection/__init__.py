"""Finding a good set of featlet features for a corpus."""
