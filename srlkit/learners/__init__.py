"""Learners: rows of keys in, probabilities out. They know no linguistics."""
