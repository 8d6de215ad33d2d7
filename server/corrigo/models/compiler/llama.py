"""The graph of a Llama-family causal language model, with a key/value cache."""

from functools import partial
from pathlib import Path

import numpy as np
from onnx import TensorProto

from corrigo.models.causal_lm import MAX_PIECES, START, empty_past, sequence_inputs
from corrigo.models.compiler.checkpoint import Checkpoint
from corrigo.models.compiler.graph import FUSED, Graph, compile_graph
from corrigo.models.compiler.vocabulary import sample_pieces, write_vocabulary

_WORDS = "embed_tokens.weight"


def compile_causal_lm(published: Path, target: Path) -> None:
    model = Checkpoint(published, "model.")
    write_vocabulary(published, model[_WORDS], target)
    (target / "config.json").write_bytes((published / "config.json").read_bytes())
    states = model[_WORDS][None, [START, *sample_pieces(published)]]
    inputs = sequence_inputs(states, empty_past(model.config))
    inputs["rows"] = np.arange(3, states.shape[1], 5)
    compile_graph(target / "model.onnx", partial(_causal_lm, model), **inputs)


def _causal_lm(model: Checkpoint, graph: Graph) -> None:
    config = model.config
    heads, shared_heads = config["num_attention_heads"], config["num_key_value_heads"]
    head_size = config["hidden_size"] // heads
    states = graph.input("states", [1, "pieces", config["hidden_size"]])
    rows = graph.input("rows", ["scored"], TensorProto.INT64)
    angles = np.outer(
        np.arange(MAX_PIECES), config["rope_theta"] ** -(np.arange(0, head_size, 2) / head_size)
    )
    placement = [
        graph.input("last", [1], TensorProto.INT32),
        graph.input("total", [], TensorProto.INT32),
        graph.constant(np.cos(angles).astype(np.float32)),
        graph.constant(np.sin(angles).astype(np.float32)),
        graph.input("positions", [1, "pieces"], TensorProto.INT64),
        graph.input("hidden", [1, 1, "pieces", "total"]),
    ]
    for index in range(config["num_hidden_layers"]):
        layer = f"layers.{index}"
        past = [
            graph.input(f"past{2 * index + side}", [1, shared_heads, "past", head_size]) for side in (0, 1)
        ]
        projection = np.concatenate([model[f"{layer}.self_attn.{part}_proj.weight"] for part in "qkv"])
        packed = graph.linear(_norm(graph, model, f"{layer}.input_layernorm", states), projection, spiky=True)
        mixed, *present = graph.node(
            "GroupQueryAttention",
            [packed, "", "", *past, *placement],
            3,
            num_heads=heads,
            kv_num_heads=shared_heads,
            do_rotary=1,
            domain=FUSED,
        )
        graph.outputs += present
        mixed = graph.linear(mixed, model[f"{layer}.self_attn.o_proj.weight"], spiky=True)
        states = _feed_forward(graph, model, layer, graph.apply("Add", states, mixed))
    states = _norm(graph, model, "norm", graph.apply("Gather", states, rows, axis=1))
    graph.outputs.append(graph.apply("LogSoftmax", graph.linear(states, model[_WORDS], spiky=True)))


def _feed_forward(graph: Graph, model: Checkpoint, layer: str, states: str) -> str:
    projection = np.concatenate([model[f"{layer}.mlp.{part}_proj.weight"] for part in ("gate", "up")])
    both = graph.linear(
        _norm(graph, model, f"{layer}.post_attention_layernorm", states), projection, spiky=True
    )
    gate, up = graph.node("Split", [both], 2, axis=2, num_outputs=2)
    inner = graph.apply("Mul", graph.silu(gate), up)
    return graph.apply("Add", states, graph.linear(inner, model[f"{layer}.mlp.down_proj.weight"], spiky=True))


def _norm(graph: Graph, model: Checkpoint, module: str, value: str) -> str:
    epsilon = model.config["rms_norm_eps"]
    return graph.apply("SimplifiedLayerNormalization", value, model[f"{module}.weight"], epsilon=epsilon)
