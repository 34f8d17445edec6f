"""Training and export of the transformer model. The only package that imports PyTorch."""
