"""FrameNet releases 1.5 and 1.7."""
