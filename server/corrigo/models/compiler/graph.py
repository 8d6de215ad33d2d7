"""A small builder of ONNX graphs whose matrix products run in int8."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from corrigo.models.runtime import Floats

FUSED = "com.microsoft"
_PAGE = 4096


class Graph:
    """Values are known by their names. Large constants go straight to the weights file."""

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.inputs: list[ValueInfoProto] = []
        self.outputs: list[ValueInfoProto] = []

    def input(self, name: str, shape: Sequence[int | str], kind: int = TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, value: str) -> None:
        self.outputs.append(helper.make_tensor_value_info(value, TensorProto.FLOAT, None))

    def constant(self, value: ArrayLike) -> str:
        array, name = np.asarray(value), f"constant{len(self.constants)}"
        if array.nbytes < 16 * _PAGE:
            self.constants.append(numpy_helper.from_array(array, name))
            return name
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, dims=array.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        place = {
            "location": Path(self._weights.name).name,
            "offset": self._weights.tell(),
            "length": array.nbytes,
        }
        for key, entry in place.items():
            tensor.external_data.add(key=key, value=str(entry))
        self._weights.write(array.tobytes() + bytes(-array.nbytes % _PAGE))
        self.constants.append(tensor)
        return name

    def node(
        self, operator: str, inputs: Sequence[str | NDArray[Any]], count: int, **attributes: Any
    ) -> list[str]:
        """Apply an operator that has `count` outputs. Arrays among the inputs become constants."""
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        outputs = [f"{operator}{len(self.nodes)}_{index}" for index in range(count)]
        self.nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def apply(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.node(operator, inputs, 1, **attributes)[0]

    def linear(self, value: str, weight: Floats, bias: Floats | None = None) -> str:
        """`value @ weight.T + bias`."""
        integers, scales = quantize(weight)
        optional = [] if bias is None else ["", bias]
        return self.apply("DynamicQuantizeMatMul", value, integers.T, scales, *optional, domain=FUSED)


def quantize(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Integers and one scale for each row.

    Without VNNI, x86 adds two products of an unsigned byte and a weight in 16 bits, which
    saturates unless the weights keep to seven bits.
    """
    scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / 64
    return np.rint(weight / scales[:, None]).astype(np.int8), scales


@contextmanager
def write_graph(path: Path) -> Iterator[Graph]:
    with path.with_suffix(".weights").open("wb") as weights:
        graph = Graph(weights)
        yield graph
    body = helper.make_graph(graph.nodes, path.stem, graph.inputs, graph.outputs, graph.constants)
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
    path.write_bytes(helper.make_model(body, opset_imports=opsets, ir_version=9).SerializeToString())
