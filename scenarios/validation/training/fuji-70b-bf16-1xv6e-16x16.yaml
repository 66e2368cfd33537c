slice: {generation: v6e, topology: 16x16}
mesh: {axes: [fsdp], ici: [256], allow_split_physical_axes: true}
workload:
  train:
    dimensions: {layers: 80, hidden: 8192, heads: 64, kv_heads: 8, head_dim: 128, mlp_hidden: 28672,
                 vocab: 32768}
    sequence_length: 4096
    global_batch: 1024
    remat: custom
    accumulation_steps: 4
    keep: [decoder_layer_input]
    offload: [query_proj, key_proj, value_proj, out_proj]
    tuned: false
measured:
  time: 19.5s
  source: >-
    apple/axlearn@34aed43c:axlearn/experiments/text/gpt/fuji.py. AXLearn with
    gradient_accumulation_steps=4. Default topology assumed.
