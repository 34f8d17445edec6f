"""Asking parsed text and the lexicon questions."""
