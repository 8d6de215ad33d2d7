"""The small networks that read a token's states, with those of the pieces on each side of it."""

from functools import partial
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors.numpy import load_file

from corrigo.models.compiler.graph import Graph, compile_graph
from corrigo.models.runtime import Floats


def compile_heads(published: Path, target: Path, adapter: Path) -> None:
    tensors = {name: tensor.astype(np.float32) for name, tensor in load_file(adapter).items()}
    for head in (name.removesuffix(".hidden.weight") for name in tensors if name.endswith(".hidden.weight")):
        width, piece = tensors[f"{head}.hidden.weight"].shape[1] // 3, np.array([1])
        states = np.zeros((3, width), np.float32)
        define = partial(_head, tensors, head, width)
        compile_graph(target / f"{head}.onnx", define, states=states, first=piece, last=piece)


def _head(tensors: dict[str, Floats], head: str, width: int, graph: Graph) -> None:
    def linear(value: str, layer: str) -> str:
        weight, bias = tensors[f"{head}.{layer}.weight"], tensors[f"{head}.{layer}.bias"]
        return graph.apply("Gemm", value, weight, bias, transB=1)

    states, one = graph.input("states", ["pieces", width]), np.array(1)
    first, last = (graph.input(name, ["tokens"], TensorProto.INT64) for name in ("first", "last"))
    places = (graph.apply("Sub", first, one), first, last, graph.apply("Add", last, one))
    before, start, end, after = (graph.apply("Gather", states, place) for place in places)
    own = graph.apply("Mean", start, end)
    hidden = linear(graph.apply("Concat", before, own, after, axis=1), "hidden")
    graph.outputs.append(linear(graph.apply("Mul", hidden, graph.apply("Sigmoid", hidden)), "output"))
