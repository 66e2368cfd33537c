// Models that are given as the path of a Hugging Face config.json, or of its folder.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/errors.h"
#include "proto/train.pb.h"
#include "sim/model/dimensions.h"

namespace slicesim {

// Whether `model` is a path from `folder`, rather than a preset's name or a slip for one.
bool NamesConfig(const std::string& model, const std::filesystem::path& folder);

absl::StatusOr<proto::Dimensions> ReadConfig(const std::string& model,
                                             const std::filesystem::path& folder);

// If a workload's `model` is a path, turns it into `dimensions`, under those that are given. So the
// file is read once, and nothing later needs the folder.
template <typename Workload>
absl::Status InlineConfig(const std::filesystem::path& folder, Workload& workload) {
  if (!NamesConfig(workload.model(), folder)) return absl::OkStatus();
  ASSIGN_OR_RETURN(proto::Dimensions shape, ReadConfig(workload.model(), folder));
  *workload.mutable_dimensions() = Overridden(std::move(shape), workload.dimensions());
  workload.clear_model();
  return absl::OkStatus();
}

// Whether a file is a model's config, or one of the JSON files that are saved with it.
bool IsPartOfModel(const std::filesystem::path& file);

}  // namespace slicesim
