"""The PyTorch modules: one encoder and the light heads on it.

Shapes use B for sentences, N for words, P for pieces, T for targets, R for roles and D for width.
"""
