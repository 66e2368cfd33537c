// The checks are those of MaxText at commit e591f30c; each function names their files.
#include "sim/maxtext/refusals.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "base/numbers.h"
#include "sim/maxtext/attention_tiles.h"
#include "sim/maxtext/scanning.h"

namespace slicesim {
namespace {

using Reasons = std::vector<std::string>;

bool IsBlock(const MaxTextStep& step, absl::string_view block) {
  return step.family != nullptr && step.family->Is(block);
}

// layers/attentions.py.
void CheckKvHeads(const MaxTextStep& step, Reasons& reasons) {
  const proto::Dimensions& shape = step.shape;
  const double ways = step.degrees[kTensor] * (step.UsesUlysses() ? step.degrees[kContext] : 1);
  for (const int heads : {shape.kv_heads(), shape.global_kv_heads()}) {
    if (Divides(ways, heads)) continue;
    reasons.push_back(absl::StrCat("MaxText cannot split ", Count(heads, "key and value head"), " ",
                                   ways, " ways over tensor",
                                   step.UsesUlysses() ? " and, with Ulysses, context" : "",
                                   ". Use a divisor of ", heads, ", and give the rest to fsdp."));
    return;
  }
}

// JAX wants a weight's dimension to be a multiple of the mesh axes that base.yml's rules give it.
void CheckWeightShards(const MaxTextStep& step, Reasons& reasons) {
  const auto check = [&](const char* what, int size, double ways, const char* axes) {
    if (Divides(ways, size)) return;
    reasons.push_back(absl::StrCat("MaxText cannot split ", what, " of ", FormatNumber(size), " ",
                                   FormatNumber(ways), " ways over ", axes, ". Use a divisor of ",
                                   size, ", and give the rest to data."));
  };
  const proto::Dimensions& shape = step.shape;
  const double sharded = Ways(step.degrees, kWeightRoles);
  constexpr char kShardedOver[] = "fsdp, fsdp_transpose, context and expert";
  check("a hidden width", shape.hidden(), sharded, kShardedOver);
  check("a kv_lora_rank", shape.kv_lora_rank(), sharded, kShardedOver);
  check("a vocabulary", shape.vocab(), step.degrees[kTensor], "tensor");
  const double inner = step.degrees[kFsdpTranspose] * step.degrees[kTensor];
  check("a feed-forward width", shape.mlp_hidden(), inner, "fsdp_transpose and tensor");
  if (shape.expert_mlp_hidden() != shape.mlp_hidden())
    check("an expert's width", shape.expert_mlp_hidden(), inner, "fsdp_transpose and tensor");
}

// configs/types.py, layers/attention_op.py and utils/max_utils.py.
void CheckContext(const MaxTextStep& step, Reasons& reasons) {
  const double context = step.degrees[kContext];
  if (context == 1) return;
  if (!step.UsesUlysses()) {
    if (Divides(2, context) && Divides(2 * context, step.train.sequence_length())) return;
    reasons.emplace_back(
        "MaxText balances the context axis in pairs. Give it an even size, and make the sequence a "
        "multiple of twice that.");
    return;
  }
  if (step.context_crosses_dcn)
    reasons.emplace_back("MaxText has no Ulysses over DCN. Keep the context axis within a slice.");
  if (step.shape.has_kv_lora_rank() || step.shape.has_attention_span()) {
    reasons.emplace_back(
        "MaxText has no Ulysses for latent attention, windows or chunks. Use context_strategy: "
        "all_gather.");
  }
}

// JAX's splash_attention_mask_info.py and splash_attention_kernel.py.
void CheckTiles(const MaxTextStep& step, Reasons& reasons) {
  const double context = step.degrees[kContext];
  const double queries = QueriesPerDevice(step.train, context);
  if (StandardTileFits(step.train, context) || Divides(kTileUnit, queries)) return;
  const double unit = kTileUnit * (step.UsesUlysses() ? 1 : context);
  reasons.push_back(absl::StrCat(
      "MaxText's attention kernel cannot cut a device's ", Count(queries, "token"),
      " of a sequence into blocks of ", kTileUnit, ". Make the sequence a multiple of ", unit,
      ", such as ", FormatExactly(std::ceil(step.train.sequence_length() / unit) * unit), "."));
}

// layers/nnx_decoders.py takes a whole cycle for each layer of a stage, or without a scan gives all
// layers one kind.
void CheckStages(const MaxTextStep& step, Reasons& reasons) {
  if (step.family == nullptr || step.degrees[kStage] == 1 || CycleOf(*step.family, step.shape) == 1)
    return;
  reasons.push_back(
      absl::StrCat("MaxText builds other layers than this model's in a pipeline of its ",
                   step.family->block, " block. Give the stage axis to fsdp."));
}

// configs/types.py, as are the rest.
void CheckRouting(const MaxTextStep& step, Reasons& reasons) {
  const bool llama4 = IsBlock(step, "llama4");
  if (step.DropsTokens() && (llama4 || IsBlock(step, "gpt_oss"))) {
    reasons.push_back(absl::StrCat("MaxText's ", step.family->block,
                                   " block drops no tokens. Remove capacity_factor."));
  }
  if (llama4 && step.shape.experts_per_token() > 1) {
    reasons.emplace_back(
        "MaxText's llama4 block sends a token to one expert. Set experts_per_token to 1.");
  }
  if (!Divides(std::max(1, step.shape.expert_period()), step.shape.layers())) {
    reasons.emplace_back(
        "MaxText needs whole periods of layers. Make expert_period divide the layers.");
  }
}

void CheckSettings(const MaxTextStep& step, Reasons& reasons) {
  const proto::Train& train = step.train;
  const double tokens = step.per_device_batch * train.sequence_length();
  if (train.vocab_tiles() > 1 && !Divides(train.vocab_tiles(), tokens)) {
    reasons.push_back(absl::StrCat("MaxText cannot cut a device's ", Count(tokens, "token"),
                                   " into ", train.vocab_tiles(),
                                   " equal parts. Make vocab_tiles divide them."));
  }
  if (train.fused_qkv() &&
      (step.shape.global_keys_are_values() || step.shape.has_kv_shared_layers())) {
    reasons.emplace_back(
        "MaxText cannot fuse projections where keys or values are shared. Remove fused_qkv.");
  }
  if (step.degrees[kStage] > 1 && !Divides(1, step.LayersPerStage())) {
    reasons.emplace_back(
        "MaxText keeps this model's layers in pairs. Give each stage an even number of layers in "
        "each repeat.");
  }
}

// layers/multi_token_prediction.py builds its layer without an argument that these blocks need.
void CheckPrediction(const MaxTextStep& step, Reasons& reasons) {
  if (step.shape.mtp_layers() == 0) return;
  for (const char* block : {"qwen2", "qwen3", "qwen3_moe"}) {
    if (!IsBlock(step, block)) continue;
    reasons.push_back(absl::StrCat("MaxText 0.2.4 cannot build multi-token prediction on its ",
                                   block, " block. Remove mtp_layers."));
  }
}

}  // namespace

std::vector<std::string> RefusalsOf(const MaxTextStep& step) {
  Reasons reasons;
  for (const auto check : {CheckKvHeads, CheckWeightShards, CheckContext, CheckTiles, CheckStages,
                           CheckRouting, CheckSettings, CheckPrediction})
    check(step, reasons);
  return reasons;
}

}  // namespace slicesim
