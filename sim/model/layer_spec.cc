#include "sim/model/layer_spec.h"

#include <algorithm>
#include <cmath>

namespace slicesim {
namespace {

using enum MatrixRole;

void AddLatentInputs(const Attention& attention, double hidden, std::vector<Matrix>& matrices) {
  const bool low_rank = attention.query_rank > 0;
  if (low_rank) matrices.push_back({kQueryLatent, hidden, attention.query_rank});
  matrices.push_back(
      {kQuery, low_rank ? attention.query_rank : hidden, attention.heads * attention.key_dim});
  matrices.push_back({kKeyValueLatent, hidden, attention.kv_rank + attention.rope_dim});
  matrices.push_back(
      {kKey, attention.kv_rank, attention.heads * (attention.key_dim - attention.rope_dim)});
  matrices.push_back({kValue, attention.kv_rank, attention.heads * attention.value_dim});
}

// The gate's matrix also makes two numbers for each head: its decay and its step size.
void AddLinearInputs(const Attention& attention, double hidden, std::vector<Matrix>& matrices) {
  for (const MatrixRole role : {kQuery, kKey})
    matrices.push_back({role, hidden, attention.kv_heads * attention.key_dim});
  matrices.push_back({kValue, hidden, attention.heads * attention.value_dim});
  matrices.push_back({kAttentionGate, hidden, attention.heads * (attention.value_dim + 2)});
}

void AddPlainInputs(const Attention& attention, double hidden, std::vector<Matrix>& matrices) {
  matrices.push_back({kQuery, hidden, attention.heads * attention.key_dim});
  if (!attention.borrows_keys) {
    matrices.push_back({kKey, hidden, attention.kv_heads * attention.key_dim});
    if (!attention.keys_are_values)
      matrices.push_back({kValue, hidden, attention.kv_heads * attention.value_dim});
  }
  if (attention.gated)
    matrices.push_back({kAttentionGate, hidden, attention.heads * attention.value_dim});
}

void AddAttention(const Attention& attention, double hidden, std::vector<Matrix>& matrices) {
  switch (attention.kind) {
    case AttentionKind::kGlobal:
    case AttentionKind::kWindow:
    case AttentionKind::kChunk:
      AddPlainInputs(attention, hidden, matrices);
      break;
    case AttentionKind::kLatent:
      AddLatentInputs(attention, hidden, matrices);
      break;
    case AttentionKind::kLinear:
      AddLinearInputs(attention, hidden, matrices);
      break;
  }
  matrices.push_back({kAttentionOutput, attention.heads * attention.value_dim, hidden});
}

// `first` is the block's first matrix, which the others follow in shape and routing.
void AddFeedForward(Matrix first, bool gated, std::vector<Matrix>& matrices) {
  matrices.push_back(first);
  first.role = kInner1;
  if (gated) matrices.push_back(first);
  first.role = kFeedForwardOutput;
  std::swap(first.inputs, first.outputs);
  matrices.push_back(first);
}

double ConvolutionWeights(const Attention& attention) {
  return attention.convolution *
         (2 * attention.kv_heads * attention.key_dim + attention.heads * attention.value_dim);
}

}  // namespace

std::vector<Matrix> MatricesOf(const LayerSpec& layer) {
  const FeedForward& block = layer.feed_forward;
  std::vector<Matrix> matrices;
  matrices.reserve(16);
  AddAttention(layer.attention, layer.hidden, matrices);
  if (layer.has_experts()) {
    matrices.push_back({kRouter, layer.hidden, block.experts});
    AddFeedForward({kInner0, layer.hidden, block.expert_width, /*routed=*/true, block.experts,
                    block.experts_per_token},
                   block.gated, matrices);
  }
  if (block.width > 0) AddFeedForward({kInner0, layer.hidden, block.width}, block.gated, matrices);
  // One projects the token's main embedding, one gates the sum, and one projects it back.
  if (layer.own_embedding > 0)
    matrices.push_back({kOwnEmbedding, layer.hidden, 3 * layer.own_embedding});
  return matrices;
}

double VectorParameters(const LayerSpec& layer) {
  const Attention& attention = layer.attention;
  return (layer.post_norms ? 4 : 2) * layer.hidden + attention.query_rank + attention.kv_rank +
         (attention.qk_norm ? 2 * attention.key_dim : 0) + ConvolutionWeights(attention);
}

double MeanKeys(const Attention& attention, double sequence_length) {
  const double span = std::min(attention.span, sequence_length);
  switch (attention.kind) {
    case AttentionKind::kGlobal:
    case AttentionKind::kLatent:
      return sequence_length / 2;
    case AttentionKind::kWindow:  // A band of the causal triangle, less the corner at its start.
      return span - span * span / 2 / sequence_length;
    case AttentionKind::kChunk: {  // A triangle for each chunk.
      const double rest = std::fmod(sequence_length, span);
      return ((sequence_length - rest) * span + rest * rest) / 2 / sequence_length;
    }
    case AttentionKind::kLinear:
      break;
  }
  return 0;
}

// Scores and their weighted sum are a product each. In linear attention, a token updates and reads
// a head's state in four products of the state's size.
double AttentionFlops(const Attention& attention, double sequence_length) {
  if (attention.kind == AttentionKind::kLinear) {
    return 2 * ConvolutionWeights(attention) +
           4 * 2 * attention.heads * attention.key_dim * attention.value_dim;
  }
  return 2 * MeanKeys(attention, sequence_length) * attention.heads *
         (attention.key_dim + attention.value_dim);
}

}  // namespace slicesim
