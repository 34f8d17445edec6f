"""Features: a question in, strings out."""
