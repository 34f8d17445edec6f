"""Frame-semantic parsing: text in, FrameNet frames and roles out."""

__version__ = "0.1.0"
