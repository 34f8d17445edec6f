"""Looking inside: the features behind a decision, and what a feature file yields."""
