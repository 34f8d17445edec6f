"""The pretrained encoder, with letter case added to its input."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from srlkit.models.neural.pieces import SHAPES
from srlkit.training.network.layers import embedding


class Encoder(nn.Module):
    def __init__(self, pretrained: PreTrainedModel) -> None:
        super().__init__()
        self.pretrained = pretrained
        # Most pieces are too rare in the corpora to learn; training the rest would pull them apart.
        pretrained.get_input_embeddings().requires_grad_(False)
        self.width: int = pretrained.config.hidden_size
        self.max_pieces: int = pretrained.config.max_position_embeddings - 2  # RoBERTa reserves two.
        depth = pretrained.config.num_hidden_layers
        self.tapped = (depth // 2, depth * 3 // 4, depth)
        self.shapes = embedding(SHAPES, self.width)
        self.mix = nn.Parameter(torch.tensor([[0.3, 0.5, 0.6], [0.2, 0.4, 0.8]]))

    def forward(self, ids: Tensor, shapes: Tensor, mask: Tensor | None = None) -> Tensor:
        """[2, B, P, D]: one mix of layers for syntax and one for meaning."""
        embedded = self.pretrained.get_input_embeddings()(ids) + self.shapes(shapes)
        output = self.pretrained(inputs_embeds=embedded, attention_mask=mask, output_hidden_states=True)
        layers = torch.stack([output.hidden_states[layer] for layer in self.tapped])
        return (self.mix @ layers.flatten(1)).view(2, ids.shape[0], -1, self.width)
