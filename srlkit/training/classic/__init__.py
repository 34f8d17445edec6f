"""Training the feature-based models."""
