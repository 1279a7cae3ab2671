"""Loading a pretrained model, and refusing one that would silently give junk."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.models.auto.modeling_auto import MODEL_FOR_MASKED_LM_MAPPING_NAMES
from transformers.utils import cached_file

from baselines.common.hub import loading, located
from baselines.common.options import Pretrained
from benchmark.core.errors import BenchmarkError, warn_once

# Otherwise a Hub model without safetensors starts a thread that asks the Hub to convert it.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
# Otherwise transformers downloads GPU kernels from the Hub, and runs them, when training starts.
os.environ.setdefault("USE_HUB_KERNELS", "NO")
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
_CASED_SHARE = 0.05


def load_pretrained(auto_class: Any, source: Pretrained, **options: Any) -> tuple[Any, Any]:
    """A model and its tokenizer. Code that comes with a model is never run."""
    place = located(source)
    origin: dict[str, Any] = {"revision": place.revision, "trust_remote_code": False}
    with loading(source):
        tokenizer = transformers.AutoTokenizer.from_pretrained(place.model, **origin)
        model, found = auto_class.from_pretrained(
            place.model, output_loading_info=True, **origin, **{"dtype": torch.float32} | options
        )
    check_vocabulary(source, tokenizer, model)
    check_weights(source, found["missing_keys"])
    for weight in model.parameters():
        # Weights mapped from a file may be misaligned, which is slow. Those converted from
        # TensorFlow, as SciBERT's are, are transposed, which safetensors refuses to write.
        weight.data = weight.data.clone(memory_format=torch.contiguous_format)
    return model, tokenizer


def load_language_model(
    source: Pretrained, kind: str, dtype: torch.dtype = torch.float32, *, causal_only: bool = False
) -> tuple[Any, Any]:
    """A model that writes text, on that kind of device, and its tokenizer."""
    place = located(source)
    with loading(source):
        config = transformers.AutoConfig.from_pretrained(
            place.model, revision=place.revision, trust_remote_code=False
        )
    is_masked = config.model_type in MODEL_FOR_MASKED_LM_MAPPING_NAMES
    is_encoder = is_masked and not getattr(config, "is_decoder", False)
    if causal_only if config.is_encoder_decoder else is_encoder:
        task = "continue a text" if causal_only else "write an answer"
        raise BenchmarkError(
            f"{source.model} is a {config.model_type} encoder, which cannot {task}. Choose a "
            f"language model such as {'SmolLM2' if causal_only else 'FLAN-T5'} or GPT-2."
        )
    auto = "AutoModelForSeq2SeqLM" if config.is_encoder_decoder else "AutoModelForCausalLM"
    # Safetensors alone, because someone else's saved run can name any model.
    model, tokenizer = load_pretrained(
        getattr(transformers, auto), source, use_safetensors=True, dtype=dtype
    )
    return model.to(kind).eval(), tokenizer


def check_vocabulary(source: Pretrained, tokenizer: Any, model: Any) -> None:
    words = tokenizer.get_vocab().keys() - {
        *tokenizer.all_special_tokens,
        *tokenizer.added_tokens_encoder,
    }
    if len(words) < 2:
        raise BenchmarkError(
            f"The model {source.model} has no vocabulary, so every word would be unknown to it. "
            "It needs tokenizer.json or vocab.txt."
        )
    if tokenizer.vocab_size > (rows := model.get_input_embeddings().num_embeddings):
        raise BenchmarkError(
            f"The tokenizer of {source.model} has {tokenizer.vocab_size:,} tokens, but the model "
            f"only {rows:,}. Give it its own tokenizer."
        )
    cased = sum(word != word.lower() and word[0] != "[" for word in words)
    if cased > _CASED_SHARE * len(words) and tokenizer.tokenize("A") == tokenizer.tokenize("a"):
        warn_once(
            f"{source.model} has a cased vocabulary, but its tokenizer lower-cases the text. Put "
            '{"do_lower_case": false} in its tokenizer_config.json.'
        )


def check_weights(source: Pretrained, missing: Any) -> None:
    """Refuse a model that lacks weights, apart from a pooler, which many encoders come without."""
    if lacking := sorted(name for name in missing if "pooler" not in name):
        raise BenchmarkError(
            f"The model {source.model} lacks {len(lacking)} of its weights, such as {lacking[0]}, "
            "so they would be random. Check that its weights and config.json belong together."
        )


def warn_of_own_pooling(source: Pretrained) -> None:
    """Warn if the model has a pooling of its own. It is ignored, since the paper takes the mean."""

    place = located(source)

    def read(name: str) -> Any:
        with suppress(OSError):
            file = cached_file(place.model, name, revision=place.revision)
            return json.loads(Path(file).read_bytes())
        return {}

    unused = []
    for module in read("modules.json"):
        kind = module["type"].rpartition(".")[2]
        if kind == "Pooling":
            config = read(f"{module['path']}/config.json")
            modes = [name[13:] for name, on in config.items() if "mode_" in name and on]
            mode = str(config.get("pooling_mode") or "+".join(modes))
            unused += [] if mode in ("mean", "mean_tokens") else [f"{mode} pooling"]
        elif kind not in ("Transformer", "Normalize"):
            unused.append(f"{kind} module")
    if unused:
        warn_once(
            f"{source.model} has its own {' and '.join(unused)}, which fine-tuned methods do not "
            "use. The method embedding_similarity does."
        )
