"""Fine-tuning a pretrained encoder to label each word with the mark after it."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dictate.callbacks import Progress
from dictate.errors import DictateError
from dictate.machine import compute_threads
from dictate.punctuation.labeller.examples import LABELS
from dictate.punctuation.labeller.network import WordPieces

#: Word pieces in a window, and windows in a step.
_WINDOW, _BATCH = 94, 8
_RATE, _HEAD_RATE, _WARM_UP = 1e-4, 1e-3, 0.06
#: This share of the layers, from the bottom, stays as it is and needs no backward pass.
_FROZEN = 0.5
_UNLABELLED = -100


def fine_tune(
    base: Path, examples: Sequence[tuple[str, str]], epochs: int, output: Path, progress: Progress
) -> None:
    """Write a token-classification checkpoint in the Hub's format to `output`."""
    import torch

    torch.manual_seed(0)
    torch.set_num_threads(compute_threads())
    model, tokenizer = _load(base)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # Dropout is slow on a processor, and so few passes do not need it.
    model.to(device).eval()
    optimiser = _optimiser(model)
    batches = _batches(WordPieces(tokenizer.backend_tokenizer), examples, epochs)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / len(batches) / _WARM_UP, 1 - step / len(batches))
    )
    # Where bfloat16 is emulated, it is far slower than full precision.
    halved = (
        torch.cuda.is_bf16_supported()
        if device == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    for step, batch in enumerate(batches):
        progress("Training the labeller", step, len(batches))
        pieces, labels = torch.tensor(batch, device=device).transpose(0, 1).contiguous()
        with torch.autocast(device, torch.bfloat16, enabled=halved):
            loss = model(input_ids=pieces, labels=labels).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    progress("Training the labeller", 1, 1)
    model.save_pretrained(output)
    tokenizer.save_pretrained(output)


def _load(base: Path) -> tuple[Any, Any]:
    from transformers import AutoModelForTokenClassification, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        model = AutoModelForTokenClassification.from_pretrained(
            base,
            id2label=dict(enumerate(LABELS.values())),
            label2id={label: number for number, label in enumerate(LABELS.values())},
            ignore_mismatched_sizes=True,
            dtype="float32",
        )
        return model, AutoTokenizer.from_pretrained(base)
    except Exception as error:
        # Each file of a checkpoint is read by another library, with exceptions of its own.
        raise DictateError(f"Cannot load the base model in {base}: {error}") from error


def _optimiser(model: Any) -> Any:
    import torch

    frozen = range(int(model.config.num_hidden_layers * _FROZEN))
    body = []
    for name, parameter in model.base_model.named_parameters():
        if name.startswith("embeddings") or any(f"layer.{layer}." in name for layer in frozen):
            parameter.requires_grad_(False)
        else:
            body.append(parameter)
    groups = [{"params": body}, {"params": model.classifier.parameters(), "lr": _HEAD_RATE}]
    return torch.optim.AdamW(groups, lr=_RATE, betas=(0.9, 0.98), fused=True)


def _batches(
    word_pieces: WordPieces, examples: Sequence[tuple[str, str]], epochs: int
) -> list[list[tuple[list[int], list[int]]]]:
    """Windows of pieces with their labels, cut at other places in each pass."""
    numbers = {mark: number for number, mark in enumerate(LABELS)}
    pieces: list[int] = []
    labels: list[int] = []
    words, marks = zip(*examples, strict=True)
    for word, mark in zip(word_pieces.of_words(words), marks, strict=True):
        pieces += word
        labels += [numbers[mark], *[_UNLABELLED] * (len(word) - 2), numbers[mark]][: len(word)]
    chance, starts = random.Random(0), []
    for _ in range(epochs):
        cuts = range(chance.randrange(_WINDOW), len(pieces) - _WINDOW, _WINDOW)
        starts += chance.sample(cuts, len(cuts))
    windows = [
        (
            word_pieces.framed(pieces[start : start + _WINDOW]),
            [_UNLABELLED, *labels[start : start + _WINDOW], _UNLABELLED],
        )
        for start in starts
    ]
    return [windows[start : start + _BATCH] for start in range(0, len(windows), _BATCH)]
