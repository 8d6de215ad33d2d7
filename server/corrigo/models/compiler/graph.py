"""A small builder of ONNX graphs whose matrix products run in int8."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from corrigo.models.runtime import Floats, Session

FUSED = "com.microsoft"
_PAGE = 4096
_TINY = 1e-12


class Graph:
    """Values are known by their names. Large constants go straight to the weights file."""

    def __init__(self, weights: BinaryIO, samples: Sequence[Floats]) -> None:
        self._weights, self._samples = weights, samples
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.inputs: list[ValueInfoProto] = []
        self.outputs: list[str] = []
        self.probes: list[str] = []

    def input(self, name: str, shape: Sequence[int | str], kind: int = TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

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

    def silu(self, value: str) -> str:
        # With an alpha of one, QuickGelu is SiLU.
        return self.apply("QuickGelu", value, alpha=1.0, domain=FUSED)

    def linear(self, value: str, weight: Floats, bias: Floats | None = None, *, spiky: bool = False) -> str:
        """`value @ weight.T + bias`, for a value of shape [1, pieces, width].

        The operator takes one scale for all pieces. Where some are far larger than others, `spiky`
        gives each its own.
        """
        self.probes.append(value)
        if self._samples:
            sample = self._samples[len(self.probes) - 1][0]
            if bias is not None and not spiky:
                mean = sample.mean(axis=0)
                value, sample, bias = self.apply("Sub", value, mean), sample - mean, bias + weight @ mean
            # A few channels are twenty times the rest and would take up the whole byte. Moving half
            # of each channel's size into the weights is SmoothQuant (Xiao et al. 2023).
            shift = np.sqrt(_channel_sizes(sample) / _channel_sizes(weight))
            value, weight = self.apply("Mul", value, 1 / shift), weight * shift
        integers, scales = quantize(weight)
        if not spiky:
            optional: list[str | Floats] = [] if bias is None else ["", bias]
            return self.apply("DynamicQuantizeMatMul", value, integers.T, scales, *optional, domain=FUSED)
        peaks = self.apply("ReduceMax", self.apply("Abs", value), np.array([-1]))
        peaks = self.apply("Add", peaks, np.array(_TINY, np.float32))
        value = self.apply("Div", value, peaks)
        product = self.apply("DynamicQuantizeMatMul", value, integers.T, scales, domain=FUSED)
        product = self.apply("Mul", product, peaks)
        return product if bias is None else self.apply("Add", product, bias)


def _channel_sizes(rows: Floats) -> Floats:
    sizes: Floats = np.sqrt(np.einsum("ij,ij->j", rows, rows) / len(rows))
    # A channel that is quiet in the sample need not be so in every text.
    return sizes + np.median(sizes) / 2 + _TINY


def quantize(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Integers and one scale for each row.

    Without VNNI, x86 multiplies two neighbouring weights by unsigned bytes and adds the products in
    16 bits. That cannot saturate while the neighbours' sum stays within 128, rounding included.
    """
    peaks = np.maximum(np.abs(weight).max(axis=1), np.abs(weight[:, ::2] + weight[:, 1::2]).max(axis=1))
    scales = np.maximum(peaks, _TINY) / 127
    return np.rint(weight / scales[:, None]).astype(np.int8), scales


def compile_graph(path: Path, define: Callable[[Graph], None], **sample: NDArray[Any]) -> list[Floats]:
    """Write the graph, fitted to what flows through it on sample inputs. Returns the sample's outputs."""
    draft = _write(path, define, ())
    results = Session(path).run(**sample)
    _write(path, define, results[len(draft.outputs) :])
    return results[: len(draft.outputs)]


def _write(path: Path, define: Callable[["Graph"], None], samples: Sequence[Floats]) -> "Graph":
    """Without samples, the graph also puts out the input of each matrix product."""
    with path.with_suffix(".weights").open("wb") as weights:
        graph = Graph(weights, samples)
        define(graph)
    names = graph.outputs if samples else graph.outputs + graph.probes
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
    body = helper.make_graph(graph.nodes, path.stem, graph.inputs, outputs, graph.constants)
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
    path.write_bytes(helper.make_model(body, opset_imports=opsets, ir_version=9).SerializeToString())
    return graph
