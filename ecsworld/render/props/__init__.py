"""Props on the GPU: their buffers, queues and draw calls."""
