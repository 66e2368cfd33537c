// Reads any bytes as an .xplane.pb or a trace, gzipped or not, and lowers them for two slices of
// four devices.
#include <sstream>

#include "sim/workload/profile/lower_profile.h"
#include "sim/workload/profile/profile_files.h"
#include "test/fuzz/graph_promises.h"

namespace slicesim {

void Fuzz(absl::string_view input) {
  static const Machine kMachine = TwoSlices();
  static const Mesh kMesh = *BuildMesh({}, kMachine);
  std::istringstream file{std::string(input)};
  profile::Capture capture;
  capture.AddHost("host");
  if (!Accepted(profile::ReadProfileBytes(file, capture, {.bytes = 1 << 20}))) return;
  const absl::StatusOr<Workload> workload = LowerCapture(capture, {}, kMachine, kMesh);
  if (!Accepted(workload.status())) return;
  CheckGraph(workload->graph, kMesh.ranks());
  Demand(workload->profile->ops.size() == workload->graph.ops().size(), "each op is measured");
}

}  // namespace slicesim
