#include "sim/maxtext/maxtext_flags.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "topology/hybrid_ring.h"
#include "topology/jax_placement.h"

namespace slicesim {
namespace {

// MaxText's `mesh_axes` as of August 2026, with the sizes of `mesh`. Nothing if an axis that is
// longer than 1 is not among them.
std::optional<std::vector<MeshAxis>> InMaxTextOrder(const Mesh& mesh) {
  std::vector<MeshAxis> axes = {{"diloco"},
                                {"data"},
                                {"stage"},
                                {"fsdp"},
                                {"fsdp_transpose"},
                                {"context"},
                                {"context_usp_ulysses"},
                                {"context_autoregressive"},
                                {"tensor"},
                                {"tensor_sequence"},
                                {"expert"},
                                {"autoregressive"}};
  for (const MeshAxis& axis : mesh.axes()) {
    const auto same = std::ranges::find(axes, axis.name, &MeshAxis::name);
    if (same != axes.end()) *same = axis;
    if (same == axes.end() && axis.size() > 1) return std::nullopt;
  }
  if (axes[2].size() > 1) std::swap(axes[1], axes[2]);  // A pipeline goes ahead of `data`.
  return axes;
}

bool PlacesAlike(const Mesh& ours, const Mesh& theirs) {
  std::vector<int> in_our_order;
  for (const MeshAxis& axis : ours.axes()) {
    if (axis.size() > 1) in_our_order.push_back(*theirs.FindAxis(axis.name));
  }
  return theirs.GroupsOver(in_our_order).Mapped(theirs.devices()).members() == ours.devices();
}

// The flags beside the sizes, if any give the placement.
std::optional<std::vector<std::string>> PlacementFlags(const Machine& machine, const Mesh& mesh,
                                                       const std::vector<MeshAxis>& axes) {
  constexpr char kSplit[] = "allow_split_physical_axes=true";
  std::vector<int> ici(axes.size());
  std::ranges::transform(axes, ici.begin(), &MeshAxis::ici);
  const auto gives = [&](const std::optional<std::vector<DeviceId>>& order) {
    return order && PlacesAlike(mesh, Mesh(axes, *order));
  };
  if (gives(JaxOrder(machine, ici, false))) return std::vector<std::string>();
  if (gives(JaxOrder(machine, ici, true))) return std::vector<std::string>{kSplit};
  // On one slice, MaxText ignores `custom_mesh` unless it may split axes.
  if (const auto ring = HybridRingFor(machine, ici); ring && gives(ring->order))
    return std::vector<std::string>{kSplit, "custom_mesh=" + ring->name};
  return std::nullopt;
}

}  // namespace

std::vector<std::string> MaxTextFlags(const Machine& machine, const Mesh& mesh) {
  const std::optional<std::vector<MeshAxis>> axes = InMaxTextOrder(mesh);
  const auto placement = axes ? PlacementFlags(machine, mesh, *axes) : std::nullopt;
  if (!placement) return {};
  std::vector<std::string> flags;
  const auto add_sizes = [&](const char* network, int MeshAxis::*size, const char* fills_rest) {
    for (const MeshAxis& axis : *axes) {
      if (!mesh.FindAxis(axis.name) && axis.name != fills_rest) continue;
      flags.push_back(absl::StrCat(network, "_", axis.name == "stage" ? "pipeline" : axis.name,
                                   "_parallelism=", axis.*size));
    }
  };
  // MaxText's default for these two axes is -1.
  add_sizes("ici", &MeshAxis::ici, "fsdp");
  if (machine.slices() > 1) add_sizes("dcn", &MeshAxis::dcn, "data");
  flags.insert(flags.end(), placement->begin(), placement->end());
  return flags;
}

}  // namespace slicesim
