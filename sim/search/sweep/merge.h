// Sweep results that were stored as JSON.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "proto/sweep_result.pb.h"

namespace slicesim {

// Refuses any other file, and a format that this program does not know.
absl::StatusOr<proto::SweepResult> ReadSweepResult(const std::string& path);

// What the whole sweep would have given. The files must be its shards, each once and in full.
absl::StatusOr<proto::SweepResult> MergeShards(std::span<const std::string> paths);

}  // namespace slicesim
