#include "sim/run/describe.h"

#include "base/errors.h"
#include "base/version.h"
#include "base/yaml/path.h"
#include "base/yaml/proto_reader.h"
#include "sim/run/findings/findings.h"
#include "sim/run/footprint.h"
#include "sim/run/jax_code.h"
#include "sim/run/offering.h"
#include "sim/run/placement_search.h"
#include "topology/link_graph.h"
#include "topology/mesh_builder.h"
#include "topology/slice_shapes.h"

namespace slicesim {
namespace {

void ListDevices(const Machine& machine, const Mesh& mesh, proto::PlacedMesh& placed) {
  for (const DeviceId id : mesh.devices()) {
    const Location& at = machine.Locate(id);
    const auto [x, y, z] = machine.torus().CoordinatesOf(at.chip);
    proto::PlacedMesh::Device& device = *placed.add_devices();
    device.set_slice(at.slice);
    device.set_host(at.host);
    device.set_x(x);
    device.set_y(y);
    device.set_z(z);
    device.set_core(at.core);
  }
}

// Builds the machine and the placed mesh. The workload is lowered only for `placement: optimized`,
// which has to time it.
absl::StatusOr<Mesh> PlaceMesh(const ScenarioFile& file, const Machine& machine) {
  if (file.spec.mesh().placement() != proto::Mesh::PLACEMENT_OPTIMIZED)
    return BuildMesh(file.spec.mesh(), machine);
  ASSIGN_OR_RETURN(Scenario scenario, BuildPlacedScenario(file.spec, file.folder));
  return std::move(scenario.mesh);
}

absl::StatusOr<proto::Description> DescribeSpec(const ScenarioFile& file, bool list_devices) {
  ASSIGN_OR_RETURN(const Machine machine, BuildMachine(file.spec.slice(), file.spec.hardware()));
  ASSIGN_OR_RETURN(const Mesh mesh, PlaceMesh(file, machine));
  proto::Description description;
  description.set_slicesim_version(Version());
  *description.mutable_system() = DescribeSystem(machine);
  *description.mutable_mesh() = DescribeMesh(file.spec.mesh(), machine, mesh);
  if (list_devices) ListDevices(machine, mesh, *description.mutable_mesh());
  AddFindings(FindUnsoldShape(machine), *description.mutable_findings());
  AddFindings(FindOpenAxes(machine, mesh, file.spec.mesh().placement()),
              *description.mutable_findings());
  return description;
}

}  // namespace

proto::System DescribeSystem(const Machine& machine) {
  const Torus& torus = machine.torus();
  const Hardware& hardware = machine.hardware();
  proto::System system;
  system.set_generation(machine.generation().name());
  system.set_accelerator_type(AcceleratorTypeName(machine.generation(), torus.chips()));
  system.set_topology(torus.ShapeText());
  for (int axis = 0; axis < torus.axes(); ++axis) system.add_wrap(torus.wraps(axis));
  system.set_twisted(torus.twisted());
  system.set_slices(machine.slices());
  system.set_hosts(machine.hosts());
  system.set_chips(machine.chips());
  system.set_devices(machine.devices());
  system.set_peak_flops_per_second(hardware.bf16_flops.value() * machine.devices());
  system.set_diameter_hops(Diameter(torus));
  system.set_bisection_bytes_per_second(hardware.ici_bandwidth.value() * BisectionLinks(torus));
  system.set_model(hardware.ideal ? "ideal" : "calibrated");
  system.set_ici_bytes_per_second(hardware.ici_bandwidth.value());
  system.set_dcn_bytes_per_second_per_host(hardware.nic_bandwidth.value());
  system.set_gcloud_flags(GcloudFlags(machine));
  return system;
}

proto::PlacedMesh DescribeMesh(const proto::Mesh& spec, const Machine& machine, const Mesh& mesh) {
  proto::PlacedMesh placed;
  for (int index = 0; index < mesh.axes().size(); ++index) {
    const MeshAxis& axis = mesh.axes()[index];
    proto::PlacedMesh::Axis& described = *placed.add_axes();
    described.set_name(axis.name);
    described.set_size(axis.size());
    described.set_ici(axis.ici);
    described.set_dcn(axis.dcn);
    for (const AxisCover& cover : FootprintOf(machine, mesh.FirstGroupOver(index))) {
      proto::PlacedMesh::Span& span = *described.add_physical();
      span.set_axis(cover.axis < kAxes ? kAxisNames[cover.axis] : "core");
      span.set_length(cover.length);
      span.set_wraps(cover.wraps);
    }
  }
  placed.set_placement(
      EnumSpelling(*proto::Mesh::Placement_descriptor()->FindValueByNumber(spec.placement())));
  placed.set_jax_code(JaxCode(spec, machine, mesh));
  return placed;
}

absl::StatusOr<proto::Description> DescribeScenario(const ScenarioFile& file, bool list_devices) {
  absl::StatusOr<proto::Description> description = DescribeSpec(file, list_devices);
  if (!description.ok()) return Locate(description.status(), file.tree);
  return description;
}

}  // namespace slicesim
