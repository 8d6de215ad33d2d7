"""Published weights in, int8 ONNX graphs out. Imported only when the cache lacks something."""
