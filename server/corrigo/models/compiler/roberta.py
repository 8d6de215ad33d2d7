"""RoBERTa's graphs: the encoder in stages, and the masked language model."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from onnx import TensorProto

from corrigo.models.compiler.checkpoint import Checkpoint
from corrigo.models.compiler.graph import FUSED, Graph, compile_graph
from corrigo.models.compiler.vocabulary import sample_pieces, write_vocabulary
from corrigo.models.encoder import END, MASK, START

_WORDS = "embeddings.word_embeddings.weight"


def compile_vocabulary(published: Path, target: Path) -> None:
    write_vocabulary(published, Checkpoint(published, "roberta.")[_WORDS], target)


def compile_encoder(published: Path, target: Path, adapter: Path | None, stops: Sequence[int]) -> None:
    model = Checkpoint(published, "roberta.", adapter)
    states = model[_WORDS][None, [START, *sample_pieces(published), END]]
    for stage, layers in enumerate(pairwise([0, *stops, model.config["num_hidden_layers"]])):
        define = partial(_stage, model, range(*layers))
        [states] = compile_graph(target / f"stage{stage}.onnx", define, states=states)


def compile_masked_lm(published: Path, target: Path) -> None:
    model = Checkpoint(published, "roberta.")
    pieces = np.array([START, *sample_pieces(published), END])
    rows = np.arange(3, len(pieces) - 1, 5)
    pieces[rows] = MASK
    states = model[_WORDS][None, pieces]
    compile_graph(target / "model.onnx", partial(_masked_lm, model), states=states, rows=rows)


def _stage(model: Checkpoint, layers: range, graph: Graph) -> None:
    states = graph.input("states", [1, "pieces", model.config["hidden_size"]])
    if layers.start == 0:
        states = _embed(graph, model, states)
    for index in layers:
        states = _layer(graph, model, index, states)
    graph.outputs.append(states)


def _masked_lm(model: Checkpoint, graph: Graph) -> None:
    states = _embed(graph, model, graph.input("states", [1, "pieces", model.config["hidden_size"]]))
    rows = graph.input("rows", ["masks"], TensorProto.INT64)
    last = model.config["num_hidden_layers"] - 1
    for index in range(last + 1):
        states = _layer(graph, model, index, states, rows if index == last else None)
    states = graph.apply("Gelu", graph.linear(states, *model.affine("lm_head.dense")), domain=FUSED)
    epsilon = model.config["layer_norm_eps"]
    states = graph.apply("LayerNormalization", states, *model.affine("lm_head.layer_norm"), epsilon=epsilon)
    scores = graph.linear(states, model[_WORDS], model["lm_head.bias"])
    graph.outputs.append(graph.apply("LogSoftmax", scores))


def _embed(graph: Graph, model: Checkpoint, words: str) -> str:
    # RoBERTa counts positions from just after its padding id.
    positions = model["embeddings.position_embeddings.weight"][model.config["pad_token_id"] + 1 :]
    positions = positions + model["embeddings.token_type_embeddings.weight"][0]
    length = graph.apply("Shape", words, start=1, end=2)
    used = graph.apply("Slice", positions[None], np.array([0]), length, np.array([1]))
    return _add_and_norm(graph, model, "embeddings", words, used)


def _layer(graph: Graph, model: Checkpoint, index: int, states: str, rows: str | None = None) -> str:
    """With `rows`, only those pieces' outputs are computed."""
    layer = f"encoder.layer.{index}"
    parts = [model.affine(f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
    projected = graph.linear(states, *map(np.concatenate, zip(*parts, strict=True)))
    query, key, value = graph.node("Split", [projected], 3, axis=2, num_outputs=3)
    if rows:
        query, states = (graph.apply("Gather", full, rows, axis=1) for full in (query, states))
    heads = model.config["num_attention_heads"]
    mixed = graph.apply("MultiHeadAttention", query, key, value, num_heads=heads, domain=FUSED)
    mixed = graph.linear(mixed, *model.affine(f"{layer}.attention.output.dense"))
    states = _add_and_norm(graph, model, f"{layer}.attention.output", mixed, states)
    inner = graph.apply(
        "Gelu", graph.linear(states, *model.affine(f"{layer}.intermediate.dense")), domain=FUSED
    )
    outer = graph.linear(inner, *model.affine(f"{layer}.output.dense"), spiky=True)
    return _add_and_norm(graph, model, f"{layer}.output", outer, states)


def _add_and_norm(graph: Graph, model: Checkpoint, module: str, value: str, skip: str) -> str:
    norm, epsilon = model.affine(f"{module}.LayerNorm"), model.config["layer_norm_eps"]
    # Measured to be faster than the fused SkipLayerNormalization.
    return graph.apply("LayerNormalization", graph.apply("Add", value, skip), *norm, epsilon=epsilon)
