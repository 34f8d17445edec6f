"""Exact decoders: scores in, the best structure out."""
