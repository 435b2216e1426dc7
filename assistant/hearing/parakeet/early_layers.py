"""The start of the encoder as a graph of its own, cut from the installed one, whose weights it reads."""

from collections.abc import Sequence
from pathlib import Path

from assistant.libraries import load_library

# The last of a layer's normalisations gives its result.
_NORMS_A_LAYER = 5


def graph_up_to(encoder: Path, layers: Sequence[int]) -> bytes:
    """Its outputs are those layers' results. They count from one."""
    onnx = load_library("onnx", "I can't tell voices apart here")
    model = onnx.load(encoder, load_external_data=False)
    graph = model.graph
    norms = [at for at, node in enumerate(graph.node) if node.op_type == "LayerNormalization"]
    ends = [norms[layer * _NORMS_A_LAYER - 1] for layer in layers]
    nodes = graph.node[: max(ends) + 1]
    used = {name for node in nodes for name in node.input}
    results = [onnx.helper.make_tensor_value_info(nodes[at].output[0], onnx.TensorProto.FLOAT, None) for at in ends]
    cut = onnx.helper.make_graph(
        nodes, "voice", graph.input, results, [one for one in graph.initializer if one.name in used]
    )
    return bytes(
        onnx.helper.make_model(cut, opset_imports=model.opset_import, ir_version=model.ir_version).SerializeToString()
    )
