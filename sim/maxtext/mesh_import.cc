#include "sim/maxtext/mesh_import.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "sim/maxtext/key_table.h"
#include "sim/maxtext/mesh_flags.h"
#include "sim/workload/train/parallelism.h"
#include "topology/hybrid_ring.h"
#include "topology/mesh_builder.h"

namespace slicesim {
namespace {

// Two of the files in custom_mesh_and_rule/ only drop axes, as far as a step's traffic goes.
std::vector<std::string> MeshAxisNames(MaxTextConfig& config) {
  const std::string custom = config.Text("custom_mesh_and_rule");
  if (custom.empty()) return config.List("mesh_axes");
  if (custom == "pure-fsdp") return {"fsdp"};
  return {"data", "stage", "fsdp", "fsdp_transpose", "context", "expert"};
}

// One for each of `mesh_axes`.
std::vector<int> ReadParallelism(MaxTextConfig& config, absl::string_view network) {
  std::vector<int> sizes;
  std::vector<std::string> open;
  std::set<std::string> read;
  for (const std::string& axis : MeshAxisNames(config)) {
    const std::string key = ParallelismKey(network, axis);
    read.insert(key);
    sizes.push_back(config.Has(key) ? config.Integer(key) : 1);
    if (sizes.back() == -1) open.push_back(key);
    if (sizes.back() < 1 && sizes.back() != -1)
      config.Refuse(key, key + " is below 1", "use a size of 1 or more, or -1");
  }
  if (open.size() > 1) {
    config.Refuse(open[0],
                  absl::StrJoin(open, " and ") + " are each -1, and only one can be filled in",
                  absl::StrCat("give all but one a size, as in ", open[1], "=1"));
  }
  for (const auto& [key, value] : config.values()) {
    if (key.starts_with(std::string(network) + "_") && key.ends_with("_parallelism") &&
        !read.contains(key) && config.Integer(key) > 1) {
      config.Warn(key,
                  Quoted(key) + " has no effect, in MaxText or here: its axis is not in mesh_axes");
    }
  }
  return sizes;
}

// Without the many axes of size 1, and with each -1 filled in.
absl::StatusOr<std::vector<MeshAxis>> AxesInUse(MaxTextConfig& config, const Machine& machine) {
  const std::vector<std::string> names = MeshAxisNames(config);
  const std::vector<int> ici = ReadParallelism(config, "ici");
  const std::vector<int> dcn = ReadParallelism(config, "dcn");
  RETURN_IF_ERROR(config.status());
  proto::Mesh used;
  for (size_t i = 0; i < names.size(); ++i) {
    if (ici[i] == 1 && dcn[i] == 1 && names[i] != "data" && names[i] != "fsdp") continue;
    used.add_axes(names[i]);
    used.add_ici(ici[i]);
    used.add_dcn(dcn[i]);
  }
  absl::StatusOr<std::vector<MeshAxis>> axes = ResolveMeshAxes(used, machine);
  if (axes.ok()) return axes;
  return Blame("mesh", AtPlace("on the axes " + absl::StrJoin(used.axes(), ", "), axes.status()));
}

// `tensor_sequence` has the traffic of `tensor`, and becomes part of it.
std::vector<MeshAxis> ModelledAxes(MaxTextConfig& config, const std::vector<MeshAxis>& all) {
  std::vector<MeshAxis> axes;
  for (const MeshAxis& axis : all) {
    const std::string name = axis.name == "tensor_sequence" ? "tensor" : axis.name;
    if (std::ranges::count(kRoleNames, name) == 0) {
      config.Refuse(ParallelismKey(axis.ici > 1 ? "ici" : "dcn", name),
                    absl::StrCat("parallelism over the axis ", Quoted(name), " is not modelled"),
                    "set it to 1, and use " + absl::StrJoin(kRoleNames, ", "));
    }
    if (axes.empty() || axes.back().name != name) axes.push_back({name});
    axes.back().ici *= axis.ici;
    axes.back().dcn *= axis.dcn;
  }
  // With a pipeline, MaxText puts its axis ahead of data.
  const auto data = std::ranges::find(axes, "data", &MeshAxis::name);
  const auto stage = std::ranges::find(axes, "stage", &MeshAxis::name);
  if (stage != axes.end() && data < stage) std::iter_swap(data, stage);
  return axes;
}

void PlaceExplicitly(const std::vector<DeviceId>& order, const Machine& machine,
                     proto::Mesh& mesh) {
  mesh.set_placement(proto::Mesh::PLACEMENT_EXPLICIT);
  mesh.clear_allow_split_physical_axes();
  for (const DeviceId device : order) {
    const Coordinates& chip = machine.torus().CoordinatesOf(machine.Locate(device).chip);
    mesh.add_devices()->mutable_values()->Add(chip.begin(), chip.begin() + 2);
  }
}

void ImportCustomMesh(MaxTextConfig& config, const Machine& machine, proto::Mesh& mesh) {
  const std::string name = config.Text("custom_mesh");
  if (name.empty()) return;
  if (machine.slices() == 1 && !mesh.allow_split_physical_axes()) {
    return config.Warn("custom_mesh",
                       "custom_mesh has no effect on one slice, in MaxText or here, without "
                       "allow_split_physical_axes=true");
  }
  const std::vector<std::string> names = {"hybrid_ring_64x4", "hybrid_ring_32x8"};
  if (std::ranges::count(names, name) == 0) {
    return config.Refuse("custom_mesh", "there is no custom_mesh " + Quoted(name),
                         SuggestFrom(name, names));
  }
  const auto ring = HybridRingFor(machine, {mesh.ici().begin(), mesh.ici().end()});
  if (ring && ring->name == name) return PlaceExplicitly(ring->order, machine, mesh);
  config.Refuse("custom_mesh",
                absl::StrCat(name, " needs a 16x16 slice with ICI sizes of ",
                             name == names[0] ? "64 and 4" : "32 and 8"),
                "change the ICI sizes, or remove custom_mesh");
}

void ImportV6eRing(MaxTextConfig& config, const Machine& machine, proto::Mesh& mesh) {
  if (!config.Flag("optimize_mesh_for_tpu_v6e") || mesh.allow_split_physical_axes()) return;
  if (const auto order = V6eRingOrder(machine, {mesh.ici().begin(), mesh.ici().end()}))
    PlaceExplicitly(*order, machine, mesh);
}

}  // namespace

proto::Slice ImportSlice(MaxTextConfig& config) {
  proto::Slice slice;
  slice.set_accelerator_type(config.Text("compile_topology"));
  int slices = config.Integer("num_slices");
  if (slices < 1) slices = config.Integer("compile_topology_num_slices");
  if (slices < 1) {  // MaxText would detect them. The fewest that its DCN sizes allow stand in.
    double spanned = 1;
    for (const std::string& axis : MeshAxisNames(config)) {
      const std::string key = ParallelismKey("dcn", axis);
      if (config.Has(key)) spanned *= std::max(1, config.Integer(key));
    }
    slices = static_cast<int>(std::min<double>(spanned, kMaxChips));
  }
  slice.set_node_count(slices);
  return slice;
}

absl::StatusOr<proto::Mesh> ImportMesh(MaxTextConfig& config, const Machine& machine) {
  ASSIGN_OR_RETURN(const std::vector<MeshAxis> resolved, AxesInUse(config, machine));
  proto::Mesh mesh;
  for (const MeshAxis& axis : ModelledAxes(config, resolved)) {
    mesh.add_axes(axis.name);
    mesh.add_ici(axis.ici);
    mesh.add_dcn(axis.dcn);
  }
  mesh.set_allow_split_physical_axes(config.Flag("allow_split_physical_axes"));
  ImportV6eRing(config, machine, mesh);
  ImportCustomMesh(config, machine, mesh);
  return mesh;
}

int AxisSize(const proto::Mesh& mesh, absl::string_view name) {
  for (int axis = 0; axis < mesh.axes_size(); ++axis) {
    if (mesh.axes(axis) == name) return mesh.ici(axis) * mesh.dcn(axis);
  }
  return 1;
}

}  // namespace slicesim
