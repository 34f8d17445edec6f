"""The pipeline stages. They own candidates and decoding; models only score."""
