"""What a training step asks of the host."""

import torch
from torch.utils._python_dispatch import TorchDispatchMode


class Counting(TorchDispatchMode):
    """Counts every operator that PyTorch dispatches, views included, and copies to a device."""

    operators = copies = 0

    def __torch_dispatch__(self, operator, types, arguments=(), options=None):
        result = operator(*arguments, **options or {})
        self.operators += 1
        if operator is torch.ops.aten._to_copy.default:
            self.copies += arguments[0].device != result.device
        return result


def counted_step(network, items):
    """Of the forward and backward pass. On the `meta` device, which computes nothing, the copies
    are those that a GPU would get."""
    with Counting() as counts:
        network.train().loss(items).backward()
    return counts
