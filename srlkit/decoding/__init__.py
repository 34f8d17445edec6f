"""Scores into decisions: exact decoders, and the settings that a model gives them."""
