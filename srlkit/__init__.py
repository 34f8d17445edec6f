"""Frame-semantic parsing: text in, FrameNet frames and roles out."""
