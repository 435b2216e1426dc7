"""Writing an ONNX graph whose weights go straight to disk, so that only one of them is ever in memory."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Array = NDArray[Any]
# A value in the graph by its name, or a constant.
Value = str | Array | list[int]
_PAGE = 4096
# Seven bits: with eight, processors without VNNI overflow as they add two products.
_LARGEST_WEIGHT = 63
_OPSETS = (helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1))


class OnnxWriter:
    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Value, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, count: int, kind: str, *inputs: Value, **attributes: Any) -> list[str]:
        """An operation with several results."""
        outputs = [f"{kind}_{len(self._nodes)}_{number}" for number in range(count)]
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self._nodes.append(helper.make_node(kind, names, outputs, **attributes))
        return outputs

    def linear(self, x: str, weight: Array, bias: Array | None = None) -> str:
        """In whole numbers, with a scale for each output."""
        weight = weight.reshape(len(weight), -1)
        scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(_LARGEST_WEIGHT)
        whole = np.rint(weight / scales[:, None]).astype(np.int8).T
        rest: list[Value] = [] if bias is None else ["", bias]
        return self.op("DynamicQuantizeMatMul", x, whole, scales, *rest, domain="com.microsoft")

    def _constant(self, value: Array | list[int]) -> str:
        array = np.array(value, np.int64) if isinstance(value, list) else value
        name = f"constant_{len(self._constants)}"
        if array.nbytes < _PAGE:
            tensor = numpy_helper.from_array(array, name)
        else:
            self._weights.write(bytes(-self._weights.tell() % _PAGE))
            place = {"location": Path(self._weights.name).name, "offset": self._weights.tell(), "length": array.nbytes}
            self._weights.write(array.tobytes())
            kind = helper.np_dtype_to_tensor_dtype(array.dtype)
            tensor = TensorProto(name=name, dims=array.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
            for key, text in place.items():
                tensor.external_data.add(key=key, value=str(text))
        self._constants.append(tensor)
        return name

    def save(self, path: Path, inputs: dict[str, list[int | None]], outputs: list[str]) -> None:
        """`inputs` gives each one's shape, with None for a length that varies. All values are 32-bit floats."""
        given = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in inputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, path.stem, given, results, self._constants)
        path.write_bytes(helper.make_model(graph, opset_imports=_OPSETS, ir_version=9).SerializeToString())
