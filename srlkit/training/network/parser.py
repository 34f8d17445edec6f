"""The whole network."""

from torch import nn
from transformers import PreTrainedModel

from srlkit.lexicon import Lexicon
from srlkit.models.neural.labels import Labels
from srlkit.training.network.arguments import ArgumentHead
from srlkit.training.network.encoder import Encoder
from srlkit.training.network.frames import FrameHead, TargetHead
from srlkit.training.network.layers import embedding
from srlkit.training.network.syntax import SyntaxHead, SyntaxLabeller


class Network(nn.Module):
    def __init__(self, pretrained: PreTrainedModel, labels: Labels, lexicon: Lexicon) -> None:
        super().__init__()
        self.encoder = Encoder(pretrained)
        width = self.encoder.width
        self.dropout = nn.Dropout()
        self.syntax = SyntaxHead(width, labels)
        self.labeller = SyntaxLabeller(width, labels)
        self.targets = TargetHead(width)
        self.frames = FrameHead(width, len(lexicon.frames))
        self.arguments = ArgumentHead(width, lexicon)
        # Added to the words of exemplars, whose senses and roles are not distributed as in running text.
        self.exemplar = embedding(1, width, 0.1)

    def set_dropout(self, share: float) -> None:
        """Each phase of training has its own, for all the heads."""
        for name, module in self.named_modules():
            if isinstance(module, nn.Dropout) and not name.startswith("encoder."):
                module.p = share
