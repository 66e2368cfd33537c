// Every step that a server can take, as parts of one op graph.
//
// A step's ops run one after another, so its time is a sum. Shapes are padded to a few buckets, and
// attention is in proportion to its pairs of a query and a key. So the graph has each distinct part
// once, one simulation times them all, and any step is a few multiplications.
#pragma once

#include <bit>
#include <vector>

#include "sim/graph/op_graph.h"
#include "sim/workload/serve/serve_config.h"
#include "topology/hardware.h"

namespace slicesim {

enum class StepPart {
  kTokens,           // Projections and vector work, for a bucket of tokens.
  kExperts,          // Routed experts, likewise.
  kSum,              // One all-reduce of the stream, likewise.
  kSampling,         // For a bucket of requests.
  kDecodeAttention,  // For one kind of attention, over kPairsPerAttentionOp.
  kPromptAttention,  // The same for prompts.
  kRequest,          // What attention costs for a request, however short.
  kHost,             // What the engine does between steps, and cannot hide.
};

inline constexpr double kPairsPerAttentionOp = 1 << 16;

// What a step holds.
struct Batch {
  // Of a query and a key, in one layer.
  struct Pairs {
    double decoding = 0;
    double prompt = 0;
  };

  int decoding = 0;  // Requests that each add one token.
  int prompts = 0;   // Requests that add a chunk of their prompt.
  int prompt_tokens = 0;
  std::vector<Pairs> pairs;  // By kind of attention.
};

class StepParts {
 public:
  // Adds the parts to an empty graph.
  StepParts(const ServeConfig& config, const Hardware& hardware, const Mesh& mesh, OpGraph& graph);

  StepPart PartOf(OpId op) const { return parts_[op]; }
  int ops() const { return static_cast<int>(parts_.size()); }
  // Every step uses it, once for each of its requests.
  OpId request_op() const { return request_; }
  // The model's distinct kinds.
  const std::vector<Attention>& attentions() const { return attentions_; }

  // Calls `use(op, times)` for each op of the step: it takes `times` as long as in the graph.
  template <typename Use>
  void ForEachOp(const Batch& batch, Use use) const {
    const int least = batch.prompts > 0 ? rules_->least_prompt_bucket : rules_->least_decode_bucket;
    const int requests = batch.decoding + batch.prompts;
    use(host_, 1);
    for (const OpId op : by_tokens_[BucketOf(batch.decoding + batch.prompt_tokens, least)])
      use(op, parts_[op] == StepPart::kSum ? sums_ : 1);
    for (int kind = 0; kind < attentions_.size(); ++kind) {
      const auto [decoding, prompt] = batch.pairs[kind];
      if (decoding > 0) use(decode_attention_[kind], decoding / kPairsPerAttentionOp);
      if (prompt > 0) use(prompt_attention_[kind], prompt / kPairsPerAttentionOp);
    }
    use(request_, requests);
    use(by_requests_[BucketOf(requests, rules_->least_request_bucket)], 1);
  }

 private:
  // The exponent of the power of two to which `size` is padded.
  static int BucketOf(int size, int least) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size, least) - 1)));
  }

  OpId Add(StepPart part, Op op, OpGraph& graph);
  void AddAttention(const ServeConfig& config, OpGraph& graph);
  std::vector<OpId> AddTokenBucket(int tokens, const ServeConfig& config, const Hardware& hardware,
                                   const Mesh& mesh, OpGraph& graph);

  const EngineRules* rules_;
  double sums_;                  // One after each block of a layer, and one after the lookup.
  std::vector<StepPart> parts_;  // By op.
  std::vector<Attention> attentions_;
  OpId host_ = 0;
  OpId request_ = 0;
  std::vector<OpId> decode_attention_;
  std::vector<OpId> prompt_attention_;
  std::vector<std::vector<OpId>> by_tokens_;  // By bucket, as is the next.
  std::vector<OpId> by_requests_;
};

}  // namespace slicesim
