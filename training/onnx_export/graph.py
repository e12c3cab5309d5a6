"""Builds an ONNX graph, operator by operator. A value is known by its name."""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

FLOAT, INT = TensorProto.FLOAT, TensorProto.INT32
OPSET, IR_VERSION = 18, 10

Floats = NDArray[np.float32]
# A value's name, or a constant: a list is of axes, sizes or places.
Operand = str | float | list[int] | Floats | NDArray[np.int32]


class Graph:
    def __init__(self, weights: dict[str, Floats]) -> None:
        # Under PyTorch's names.
        self.weights = weights
        # The nodes that are worth quantising.
        self.dense: list[str] = []
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, kind: int, *shape: str | int) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, FLOAT, None))

    def named(self, operand: Operand) -> str:
        if isinstance(operand, str):
            return operand
        array = np.array(operand, np.float32 if isinstance(operand, float) else None)
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def __call__(self, operator: str, *operands: Operand, **attributes: int | float | str | list[int]) -> str:
        name = f"{operator}{len(self.nodes)}"
        node = helper.make_node(operator, [self.named(operand) for operand in operands], [name], name)
        node.attribute.extend(helper.make_attribute(*attribute) for attribute in attributes.items())
        self.nodes.append(node)
        return name

    def sum(self, first: Operand, *others: Operand) -> str:
        total = self.named(first)
        for other in others:
            total = self("Add", total, other)
        return total

    def split(self, value: str, *sizes: int) -> list[str]:
        """Cuts the last axis."""
        names = [f"{value}.{part}" for part in range(len(sizes))]
        self.nodes.append(helper.make_node("Split", [value, self.named(list(sizes))], names, axis=-1))
        return names

    def save(self, name: str, path: Path) -> None:
        graph = helper.make_graph(self.nodes, name, self.inputs, self.outputs, self.constants)
        model = helper.make_model(
            graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION
        )
        onnx.save(onnx.shape_inference.infer_shapes(model, strict_mode=True), path)
