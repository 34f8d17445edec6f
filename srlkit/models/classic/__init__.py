"""Feature-based models in the manner of Shalmaneser."""
