"""Scores that compare with papers."""
