// MaxText's decoder blocks, and which shapes of a model each can build.
#pragma once

#include <span>

#include "absl/strings/string_view.h"
#include "proto/train.pb.h"

namespace slicesim {

// What a decoder block has, or lets keys choose.
enum BlockTrait : unsigned {
  kAnyBlock = 0,
  kHasExperts = 1U << 0,
  kOnlyExperts = 1U << 1,  // It cannot do without them.
  kSharedExperts = 1U << 2,
  kLeadingDenseLayers = 1U << 3,
  kInterleavedExperts = 1U << 4,
  kLatentHeads = 1U << 5,
  kOptionalQkNorm = 1U << 6,
  kAlwaysQkNorm = 1U << 7,
  kPostNorms = 1U << 8,
  kOwnGlobalHeads = 1U << 9,
  kSharedKv = 1U << 10,
  kWindows = 1U << 11,
  kChunks = 1U << 12,
  kDeltaNet = 1U << 13,
  kPairedLayers = 1U << 14,        // `base_num_decoder_layers` counts pairs.
  kDenseWidthIsShared = 1U << 15,  // `base_mlp_dim` is the width of the shared expert.
  kCountedAsGlobal = 1U << 16,     // MaxText counts the FLOPs of its windows as global attention.
  kScannedInCycles = 1U << 17,     // See scanning.h.
};

inline constexpr char kCycleKey[] = "inhomogeneous_layer_cycle_interval";

struct Family {
  const char* block;  // MaxText's `decoder_block`.
  unsigned traits = 0;
  // A `model_name` to start from, where the block needs more settings than its shape.
  const char* model = nullptr;
  // The last of every so many layers attends globally, unless `period_key` says how many.
  int period = 1;
  const char* period_key = nullptr;

  bool Has(unsigned wanted) const { return (traits & wanted) == wanted; }
  bool Is(absl::string_view name) const { return block == name; }
};

// The plainest first.
std::span<const Family> Families();

// Null if the block is not modelled. MaxText tells its small Gemma 4 models apart by their names.
const Family* FindFamily(absl::string_view block, absl::string_view model_name);

// The one spelling of a shape: sizes that default to others are filled in, and what has no effect
// is removed. Two shapes are the same model if SameShape says so of their plain forms.
proto::Dimensions PlainShape(proto::Dimensions shape);
bool SameShape(const proto::Dimensions& a, const proto::Dimensions& b);

// Sets what the family's code decides and no key does. A `period` below 1 has no global layers.
void ImposeFamily(const Family& family, int period, proto::Dimensions& shape);

// The period with which a family might build a plain shape.
int PeriodOf(const Family& family, const proto::Dimensions& shape);

}  // namespace slicesim
