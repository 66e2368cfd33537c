// What is settled before a sweep starts.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/sweep_result.pb.h"
#include "sim/search/sweep/variants.h"

namespace slicesim {

inline constexpr int kSweepFormatVersion = 1;

// One share of a sweep: every `count`-th variant from `index` on. Neighbouring variants tend to be
// equally slow, so this evens the shards out.
struct Shard {
  int index = 0;
  int count = 1;
};

// "K/N".
absl::StatusOr<Shard> ParseShard(absl::string_view text);

struct SweepSetup {
  Variants variants;
  proto::SweepResult header;  // The result, without its counts, winner and rows.
  proto::LatencyLimits limits;
};

// `flags` are the `--set` flags that were applied to `file`.
absl::StatusOr<SweepSetup> SetUpSweep(const ScenarioFile& file, std::span<const std::string> flags,
                                      Shard shard);

// The variants of the result's shard, in order.
std::vector<int> VariantsOfShard(const proto::SweepResult& header);

}  // namespace slicesim
