"""The feature description language: chapter 8 of the Shalmaneser guide."""
