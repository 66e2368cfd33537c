# The families whose config.json is read, by `model_type`.
#   keys:  those that bear on the shape, each with its default in transformers 5.15. No other is read.
#   shape: what the family's code fixes, as keys of `dimensions`.

llama:
  keys: &llama_keys
    {num_hidden_layers: 32, hidden_size: 4096, num_attention_heads: 32, num_key_value_heads: null,
     head_dim: null, intermediate_size: 11008, vocab_size: 32000, tie_word_embeddings: false}
llama4:
  keys:
    {num_hidden_layers: 48, hidden_size: 5120, num_attention_heads: 40, num_key_value_heads: 8,
     head_dim: 128, intermediate_size: 8192, intermediate_size_mlp: 16384, vocab_size: 202048,
     tie_word_embeddings: false, num_local_experts: 16, num_experts_per_tok: 1, moe_layers: null,
     interleave_moe_layer_step: 1, attention_chunk_size: 8192, layer_types: null,
     no_rope_layers: null, no_rope_layer_interval: 4}
  shape: {attention_pattern: [chunk], shared_experts: 1}

mistral:
  keys: &mistral_keys
    {<<: *llama_keys, num_key_value_heads: 8, intermediate_size: 14336, sliding_window: 4096}
  shape: {attention_pattern: [window]}
mixtral:
  keys: {<<: *mistral_keys, sliding_window: null, num_local_experts: 8, num_experts_per_tok: 2}
  shape: {attention_pattern: [window]}

olmo2:
  keys: &olmo_keys {<<: *llama_keys, vocab_size: 50304}
  shape: {qk_norm: true}
olmo3:
  keys: {<<: *olmo_keys, sliding_window: 4096, layer_types: null}
  shape:
    {qk_norm: true, attention_pattern: [window, window, window, global],
     model_flops_ignore_span: true}

gemma:
  keys:
    {num_hidden_layers: 28, hidden_size: 3072, num_attention_heads: 16, num_key_value_heads: 16,
     head_dim: 256, intermediate_size: 24576, vocab_size: 256000, tie_word_embeddings: true}
gemma2:
  keys: &gemma2_keys
    {num_hidden_layers: 26, hidden_size: 2304, num_attention_heads: 8, num_key_value_heads: 4,
     head_dim: 256, intermediate_size: 9216, vocab_size: 256000, tie_word_embeddings: true,
     sliding_window: 4096, layer_types: null}
  shape: {post_norms: true, attention_pattern: [window, global]}
gemma3:
  keys: {<<: *gemma2_keys, vocab_size: 262208, sliding_window_pattern: 6}
  shape: {post_norms: true, qk_norm: true, attention_pattern: [window]}
gemma4:
  keys:
    {<<: *gemma2_keys, num_hidden_layers: 30, vocab_size: 262144, sliding_window: 512,
     global_head_dim: 512, num_global_key_value_heads: null, per_layer_config: null,
     attention_k_eq_v: false, num_kv_shared_layers: 0, use_double_wide_mlp: false,
     hidden_size_per_layer_input: 256, enable_moe_block: false, num_experts: null,
     top_k_experts: null, moe_intermediate_size: null}
  shape:
    {post_norms: true, qk_norm: true,
     attention_pattern: [window, window, window, window, window, global]}

gpt_oss:
  keys:
    {num_hidden_layers: 36, hidden_size: 2880, num_attention_heads: 64, num_key_value_heads: 8,
     head_dim: 64, intermediate_size: 2880, vocab_size: 201088, tie_word_embeddings: false,
     num_local_experts: 128, num_experts_per_tok: 4, sliding_window: 128, layer_types: null}
  shape: {attention_pattern: [window, global]}

qwen2:
  keys: &qwen2_keys
    {<<: *llama_keys, num_key_value_heads: 32, intermediate_size: 22016, vocab_size: 151936,
     use_sliding_window: false, sliding_window: 4096, max_window_layers: 28, layer_types: null}
  shape: {attention_pattern: [window]}
qwen3: &qwen3
  keys: {<<: *qwen2_keys, head_dim: 128}
  shape: {qk_norm: true, attention_pattern: [window]}
qwen3_vl: *qwen3
qwen3_moe:
  keys: &qwen3_moe_keys
    {num_hidden_layers: 24, hidden_size: 2048, num_attention_heads: 32, num_key_value_heads: 4,
     head_dim: null, intermediate_size: 6144, vocab_size: 151936, tie_word_embeddings: false,
     num_experts: 128, num_experts_per_tok: 8, moe_intermediate_size: 768, decoder_sparse_step: 1,
     mlp_only_layers: null, use_sliding_window: false, sliding_window: 4096}
  shape: {qk_norm: true, attention_pattern: [window]}
qwen3_vl_moe:
  keys:
    {<<: *qwen3_moe_keys, num_attention_heads: 16, num_key_value_heads: 16, intermediate_size: 5632,
     num_experts: 60, num_experts_per_tok: 4, moe_intermediate_size: 1408}
  shape: {qk_norm: true}
qwen3_5:
  keys: &qwen3_5_keys
    {num_hidden_layers: 32, hidden_size: 4096, num_attention_heads: 16, num_key_value_heads: 4,
     head_dim: 256, intermediate_size: 12288, vocab_size: 248320, tie_word_embeddings: false,
     layer_types: null, full_attention_interval: 4, linear_num_key_heads: 16,
     linear_num_value_heads: 32, linear_key_head_dim: 128, linear_value_head_dim: 128,
     linear_conv_kernel_dim: 4}
  shape: &hybrid {qk_norm: true, gated_attention: true, attention_pattern: [linear]}
qwen3_5_moe:
  keys: &qwen3_5_moe_keys
    {<<: *qwen3_5_keys, num_hidden_layers: 40, hidden_size: 2048, num_key_value_heads: 2,
     num_experts: 256, num_experts_per_tok: 8, moe_intermediate_size: 512,
     shared_expert_intermediate_size: 512}
  shape: *hybrid
qwen3_next:
  keys:
    {<<: *qwen3_5_moe_keys, num_hidden_layers: 48, intermediate_size: 5632, vocab_size: 151936,
     num_experts: 512, num_experts_per_tok: 10, decoder_sparse_step: 1, mlp_only_layers: null}
  shape: *hybrid

deepseek_v2:
  keys: &deepseek_keys
    {num_hidden_layers: 32, hidden_size: 4096, num_attention_heads: 32, intermediate_size: 11008,
     vocab_size: 32000, tie_word_embeddings: false, q_lora_rank: 1536, kv_lora_rank: 512,
     qk_nope_head_dim: 128, qk_rope_head_dim: 64, v_head_dim: 128, n_routed_experts: 64,
     num_experts_per_tok: null, moe_intermediate_size: 1407, n_shared_experts: 2,
     first_k_dense_replace: 0, moe_layer_freq: 1}
deepseek_v3: &deepseek_v3
  keys:
    {<<: *deepseek_keys, num_hidden_layers: 61, hidden_size: 7168, num_attention_heads: 128,
     intermediate_size: 18432, vocab_size: 129280, n_routed_experts: 256, num_experts_per_tok: 8,
     moe_intermediate_size: 2048, n_shared_experts: 1, first_k_dense_replace: 3}
kimi_k2: *deepseek_v3
