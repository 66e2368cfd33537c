// One run of a profiled program as a workload. docs/profiles.md describes the model.
#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "sim/workload/workload.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

namespace profile {
class Capture;
}  // namespace profile

namespace proto {
class Scenario;
}  // namespace proto

// `workload.profile.file` is relative to `folder`. Errors blame keys.
absl::StatusOr<Workload> LowerProfile(const proto::Scenario& spec,
                                      const std::filesystem::path& folder, const Machine& machine,
                                      const Mesh& mesh);

// The same for a profile that has been read.
absl::StatusOr<Workload> LowerCapture(const profile::Capture& capture, const proto::Scenario& spec,
                                      const Machine& machine, const Mesh& mesh);

}  // namespace slicesim
