"""RoBERTa's graphs: the encoder in stages, and the masked language model."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from corrigo.models.compiler.checkpoint import Checkpoint
from corrigo.models.compiler.graph import FUSED, Graph, compile_graph
from corrigo.models.compiler.vocabulary import sample_pieces, write_vocabulary
from corrigo.models.encoder import END, MASK, START, head_names, pieces_around
from corrigo.models.masked_lm import COMMON_PIECES
from corrigo.models.runtime import Floats
from corrigo.models.trained import read_trained

_WORDS = "embeddings.word_embeddings.weight"
_PIECES_AXIS = np.array([1])
_THE_START, _THE_END = np.array([0]), np.array([np.iinfo(np.int64).max])


def compile_vocabulary(published: Path, target: Path) -> None:
    write_vocabulary(published, Checkpoint(published, "roberta.")[_WORDS], target)


def compile_encoder(published: Path, target: Path, weights: Path, exits: Sequence[int]) -> None:
    model = Checkpoint(published, "roberta.", read_trained(weights))
    states = model[_WORDS][None, [START, *sample_pieces(published), END]]
    tokens, heads = np.arange(1, states.shape[1] - 1), head_names(exits, model.config["num_hidden_layers"])
    sample = {"around": pieces_around(tokens, tokens)}
    for stage, (start, stop) in enumerate(pairwise([0, *heads])):
        define = partial(_stage, model, range(start, stop), heads[stop])
        states, _ = compile_graph(target / f"stage{stage}.onnx", define, states=states, **sample)
        sample["updated"] = np.array([states.shape[1]])


def compile_masked_lm(published: Path, target: Path) -> None:
    model = Checkpoint(published, "roberta.")
    pieces = np.array([START, *sample_pieces(published), END])
    pieces[3:-1:5] = MASK
    positions = np.argsort(pieces != MASK, kind="stable")
    updated = np.array([[len(pieces)]] * (model.config["num_hidden_layers"] - 1) + [[sum(pieces == MASK)]])
    sample: dict[str, Any] = {
        "states": model[_WORDS][None, pieces[positions]],
        "positions": positions,
        "updated": updated,
    }
    compile_graph(target / "model.onnx", partial(_masked_lm, model), **sample)
    np.save(target / "biases.npy", model["lm_head.bias"])


def _stage(model: Checkpoint, layers: range, head: str, graph: Graph) -> None:
    states, count = graph.input("states", [1, "pieces", model.config["hidden_size"]]), None
    if layers.start:
        count = graph.input("updated", [1], TensorProto.INT64)
    else:
        length = graph.apply("Shape", states, start=1, end=2)
        placed = graph.apply("Slice", _position_table(model), _THE_START, length, _PIECES_AXIS)
        states = _add_and_norm(graph, model, "embeddings", states, placed)
    for index in layers:
        states = _layer(graph, model, index, int(model["head_size"]), states, count)
    graph.outputs += [states, _head(graph, model, head, states)]


def _head(graph: Graph, model: Checkpoint, name: str, states: str) -> str:
    places = graph.input("around", [4, "tokens"], TensorProto.INT64)
    before, start, end, after = (
        graph.apply("Gather", states, graph.apply("Gather", places, np.array(row)), axis=1)
        for row in range(4)
    )
    around = graph.apply("Concat", before, graph.apply("Mean", start, end), after, axis=2)
    hidden = graph.silu(graph.linear(around, *model.affine(f"{name}.hidden")))
    weight, bias = model.affine(f"{name}.output")
    return graph.apply("Add", graph.apply("MatMul", hidden, weight.T), bias)


def _masked_lm(model: Checkpoint, graph: Graph) -> None:
    """The pieces come in any order, with the masks first. The last layer updates only those."""
    config, layers = model.config, model.config["num_hidden_layers"]
    states = graph.input("states", [1, "pieces", config["hidden_size"]])
    positions = graph.input("positions", ["pieces"], TensorProto.INT64)
    counts = graph.input("updated", [layers, 1], TensorProto.INT64)
    placed = graph.apply("Gather", _position_table(model), positions, axis=1)
    states = _add_and_norm(graph, model, "embeddings", states, placed)
    for index in range(layers):
        count = graph.apply("Gather", counts, np.array(index))
        states = _layer(
            graph, model, index, config["hidden_size"] // config["num_attention_heads"], states, count
        )
    states = graph.apply("Slice", states, _THE_START, count, _PIECES_AXIS)
    states = graph.apply("Gelu", graph.linear(states, *model.affine("lm_head.dense")), domain=FUSED)
    epsilon = model.config["layer_norm_eps"]
    states = graph.apply("LayerNormalization", states, *model.affine("lm_head.layer_norm"), epsilon=epsilon)
    logits = graph.linear(states, model[_WORDS][:COMMON_PIECES], model["lm_head.bias"][:COMMON_PIECES])
    graph.outputs += [states, logits]


def _position_table(model: Checkpoint) -> Floats:
    # RoBERTa counts positions from just after its padding id.
    positions = model["embeddings.position_embeddings.weight"][None, model.config["pad_token_id"] + 1 :]
    table: Floats = positions + model["embeddings.token_type_embeddings.weight"][0]
    return table


def _project(graph: Graph, model: Checkpoint, layer: str, states: str, *parts: str) -> list[str]:
    affines = [model.affine(f"{layer}.attention.self.{part}") for part in parts]
    projected = graph.linear(states, *map(np.concatenate, zip(*affines, strict=True)))
    return graph.node("Split", [projected], len(parts), axis=2, num_outputs=len(parts))


def _layer(
    graph: Graph, model: Checkpoint, index: int, head_size: int, states: str, count: str | None
) -> str:
    """With a `count`, it updates only the first so many pieces, and the rest stay as they were."""
    layer = f"encoder.layer.{index}"
    heads = len(model[f"{layer}.attention.self.query.bias"]) // head_size
    if not count:
        projected = _project(graph, model, layer, states, "query", "key", "value")
        return _update(graph, model, layer, heads, projected, states)
    updated = graph.apply("Slice", states, _THE_START, count, _PIECES_AXIS)
    projected = [
        *_project(graph, model, layer, updated, "query"),
        *_project(graph, model, layer, states, "key", "value"),
    ]
    rest = graph.apply("Slice", states, count, _THE_END, _PIECES_AXIS)
    return graph.apply("Concat", _update(graph, model, layer, heads, projected, updated), rest, axis=1)


def _update(
    graph: Graph, model: Checkpoint, layer: str, heads: int, projected: list[str], states: str
) -> str:
    """`projected` has the queries, the keys and the values."""
    mixed = graph.apply("MultiHeadAttention", *projected, num_heads=heads, domain=FUSED)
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
