"""The default networks as ONNX models, for the benchmark to run in onnxruntime-web."""
