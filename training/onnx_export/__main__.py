"""Turns a folder's NAME.safetensors into NAME.f32.onnx and NAME.int8.onnx, for each default network."""

import json
import logging
from argparse import ArgumentParser
from pathlib import Path

from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file

from .graph import Graph
from .morph import morph
from .sentence import sentence
from .syntax import syntax


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    # The quantiser warns that the graphs are not fused yet; each session does that as it loads.
    logging.disable(logging.WARNING)
    lemmas = load_file(folder / "lemmas.safetensors")
    for name, build in {"morph": morph, "sentence": sentence, "syntax": syntax}.items():
        graph = Graph(lemmas | load_file(folder / f"{name}.safetensors"))
        build(graph)
        graph.save(name, folder / f"{name}.f32.onnx")
        quantize_dynamic(
            folder / f"{name}.f32.onnx",
            folder / f"{name}.int8.onnx",
            op_types_to_quantize=["LSTM", "MatMul"],
            nodes_to_quantize=graph.dense,
            per_channel=True,
            weight_type=QuantType.QInt8,
        )
    transitions = load_file(folder / "sentence.safetensors")["transitions"]
    (folder / "transitions.json").write_text(json.dumps(transitions.tolist()))


if __name__ == "__main__":
    main()
