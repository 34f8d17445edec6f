"""The transformer model at prediction time: ONNX graphs, no PyTorch."""
