// Parses and lowers any text for two slices of four devices.
#include "sim/workload/hlo/lower_hlo.h"
#include "test/fuzz/graph_promises.h"

namespace slicesim {

void Fuzz(absl::string_view input) {
  static const Machine kMachine = TwoSlices();
  static const Mesh kMesh = *BuildMesh({}, kMachine);
  proto::Hlo spec;
  spec.set_as_tpu(input.size() % 2 == 0);
  const absl::StatusOr<Workload> workload = LowerHloText(input, spec, kMachine, kMesh);
  if (Accepted(workload.status())) CheckGraph(workload->graph, kMesh.ranks());
}

}  // namespace slicesim
