// A compiled XLA program as a workload. docs/hlo.md describes the model.
#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sim/workload/workload.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

namespace proto {
class Hlo;
}  // namespace proto

// `spec.file` is relative to `folder`. Errors blame a key under workload.hlo.
absl::StatusOr<Workload> LowerHlo(const proto::Hlo& spec, const std::filesystem::path& folder,
                                  const Machine& machine, const Mesh& mesh);

// The same for the file's contents.
absl::StatusOr<Workload> LowerHloText(absl::string_view text, const proto::Hlo& spec,
                                      const Machine& machine, const Mesh& mesh);

}  // namespace slicesim
