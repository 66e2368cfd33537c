#include "sim/workload/serve/step_parts.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "sim/workload/serve/device_share.h"
#include "sim/workload/serve/serve_kernels.h"

namespace slicesim {
namespace {

const char* AttentionSuffix(AttentionKind kind) {
  switch (kind) {
    case AttentionKind::kWindow:
      return "/window";
    case AttentionKind::kChunk:
      return "/chunk";
    case AttentionKind::kLinear:
      return "/linear";
    case AttentionKind::kGlobal:
    case AttentionKind::kLatent:
      break;
  }
  return "";
}

bool AttendsAlike(const Attention& a, const Attention& b) { return a.kind == b.kind; }

}  // namespace

StepParts::StepParts(const ServeConfig& config, const Hardware& hardware, const Mesh& mesh,
                     OpGraph& graph)
    : rules_(&config.rules()), sums_(2 * config.model.depth() + 1) {
  host_ = Add(StepPart::kHost, {.name = "host", .work = Work::kBubble}, graph);
  request_ = Add(StepPart::kRequest, {.name = "attention_setup"}, graph);
  AddAttention(config, graph);

  const int most_tokens = std::max(config.max_tokens, config.max_requests);
  by_tokens_.resize(BucketOf(most_tokens, rules_->least_prompt_bucket) + 1);
  for (int bucket = BucketOf(1, rules_->least_decode_bucket); bucket < by_tokens_.size(); ++bucket)
    by_tokens_[bucket] = AddTokenBucket(1 << bucket, config, hardware, mesh, graph);

  by_requests_.resize(BucketOf(config.max_requests, rules_->least_request_bucket) + 1);
  for (int bucket = 0; bucket < by_requests_.size(); ++bucket) {
    const int requests = std::min(1 << bucket, config.max_requests);
    by_requests_[bucket] = Add(StepPart::kSampling,
                               {.name = absl::StrCat("sampling/", 1 << bucket),
                                .kernels = SamplingKernels(config, requests)},
                               graph);
  }
}

OpId StepParts::Add(StepPart part, Op op, OpGraph& graph) {
  const OpId id = graph.AddOp(std::move(op));
  graph.AddNode(id, id == 0 ? std::vector<NodeId>() : std::vector{graph.nodes() - 1});
  parts_.push_back(part);
  return id;
}

void StepParts::AddAttention(const ServeConfig& config, OpGraph& graph) {
  const Model& model = config.model;
  for (const LayerSpec& spec : model.specs) {
    const Attention& attention = spec.attention;
    const auto is_alike = [&](const Attention& other) { return AttendsAlike(attention, other); };
    if (std::ranges::any_of(attentions_, is_alike)) continue;
    attentions_.push_back(attention);
    const double layers = SumOverLayers(
        model, [&](const LayerSpec& layer) { return is_alike(layer.attention) ? 1.0 : 0.0; });
    const auto add = [&](StepPart part, const char* name) {
      const Kernel kernel = PagedAttentionKernel(config, attention, layers, kPairsPerAttentionOp,
                                                 part == StepPart::kDecodeAttention);
      return Add(part,
                 {.name = absl::StrCat(name, AttentionSuffix(attention.kind)), .kernels = {kernel}},
                 graph);
    };
    decode_attention_.push_back(add(StepPart::kDecodeAttention, "decode_attention"));
    prompt_attention_.push_back(add(StepPart::kPromptAttention, "prefill_attention"));
  }
}

std::vector<OpId> StepParts::AddTokenBucket(int tokens, const ServeConfig& config,
                                            const Hardware& hardware, const Mesh& mesh,
                                            OpGraph& graph) {
  std::vector<OpId> ops;
  const auto add = [&](StepPart part, const char* name, Op op) {
    op.name = absl::StrCat(name, "/", tokens);
    ops.push_back(Add(part, std::move(op), graph));
  };
  add(StepPart::kTokens, "layers", {.kernels = TokenKernels(config, hardware, tokens)});
  if (config.model.has_experts())
    add(StepPart::kExperts, "experts", {.kernels = RoutedKernels(config, hardware, tokens)});
  if (const std::optional<int> axis = mesh.FindAxis("tensor"); axis && config.tensor > 1) {
    add(StepPart::kSum, "tensor_sum",
        {.work = Work::kCollective,
         .collective = Collective::kAllReduce,
         .size = InBf16(tokens * config.model.hidden),
         .groups = graph.GroupsOver(mesh, {*axis})});
  }
  return ops;
}

}  // namespace slicesim
