#include "sim/maxtext/mesh_flags.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "topology/hybrid_ring.h"
#include "topology/jax_placement.h"

namespace slicesim {
namespace {

using Axes = std::vector<MeshAxis>;

constexpr char kSplitKey[] = "allow_split_physical_axes";

// All of MaxText's axes in its own order, with the sizes of `mesh`.
Axes StandardAxes(const Mesh& mesh) {
  Axes axes;
  for (const char* name : kMaxTextAxes) {
    const std::optional<int> ours = mesh.FindAxis(name);
    axes.push_back(ours ? mesh.axes()[*ours] : MeshAxis{name});
  }
  return axes;
}

// MaxText puts a pipeline ahead of `data`, whatever `mesh_axes` says.
Axes WithPipelineAhead(Axes axes) {
  const auto data = std::ranges::find(axes, "data", &MeshAxis::name);
  const auto stage = std::ranges::find(axes, "stage", &MeshAxis::name);
  if (stage->size() > 1 && data < stage) std::iter_swap(data, stage);
  return axes;
}

// Only these axes bear on the placement within a slice. Slices are all alike.
Axes WithinSlice(const Axes& axes) {
  Axes within;
  for (const MeshAxis& axis : axes) {
    if (axis.ici > 1) within.push_back({axis.name, axis.ici});
  }
  return within;
}

bool SameOrder(const Axes& a, const Axes& b) {
  return std::ranges::equal(WithinSlice(a), WithinSlice(b), {}, &MeshAxis::name, &MeshAxis::name);
}

// MaxText's axes, with those that divide a slice in the order that `mesh` has them.
Axes ReorderedAxes(const Mesh& mesh) {
  Axes axes = WithPipelineAhead(StandardAxes(mesh));
  auto next = mesh.axes().begin();
  for (MeshAxis& axis : axes) {
    if (axis.ici == 1) continue;
    while (next->ici == 1) ++next;
    axis = *next++;
  }
  // Where `data` has no part in the slice, it goes last, so that the pipeline keeps its place.
  const auto data = std::ranges::find(axes, "data", &MeshAxis::name);
  if (data->ici == 1) std::rotate(data, data + 1, axes.end());
  return WithPipelineAhead(std::move(axes));
}

bool PlacesAlike(const Mesh& mesh, const Axes& axes, const std::vector<DeviceId>& order) {
  const Mesh theirs(WithinSlice(axes), order);
  std::vector<int> in_our_order;
  for (const MeshAxis& axis : WithinSlice(mesh.axes()))
    in_our_order.push_back(*theirs.FindAxis(axis.name));
  return theirs.GroupsOver(in_our_order).Mapped(theirs.devices()).members() == mesh.slice_order();
}

// The keys beside the axes and their sizes, if any give the placement.
std::optional<KeyValues> PlacementFlags(const proto::Mesh& spec, const Machine& machine,
                                        const Mesh& mesh, const Axes& axes) {
  const KeyValues split = {{kSplitKey, "true"}};
  if (spec.placement() == proto::Mesh::PLACEMENT_JAX && SameOrder(axes, mesh.axes()))
    return spec.allow_split_physical_axes() ? split : KeyValues();
  std::vector<int> ici(axes.size());
  std::ranges::transform(axes, ici.begin(), &MeshAxis::ici);
  const auto gives = [&](const std::optional<std::vector<DeviceId>>& order) {
    return order && PlacesAlike(mesh, axes, *order);
  };
  if (gives(JaxOrder(machine, ici, false))) return KeyValues();
  if (gives(JaxOrder(machine, ici, true))) return split;
  if (gives(V6eRingOrder(machine, ici))) return KeyValues{{"optimize_mesh_for_tpu_v6e", "true"}};
  // On one slice, MaxText ignores `custom_mesh` unless it may split axes.
  if (const auto ring = HybridRingFor(machine, ici); ring && gives(ring->order))
    return KeyValues{split[0], {"custom_mesh", ring->name}};
  return std::nullopt;
}

KeyValues SizeFlags(const Machine& machine, const Axes& axes) {
  KeyValues flags;
  // MaxText's default is -1 for `fsdp` over ICI and for `data` over DCN, and otherwise 1.
  for (const MeshAxis& axis : axes) {
    if (axis.ici > 1 || axis.name == "fsdp")
      flags.emplace_back(ParallelismKey("ici", axis.name), absl::StrCat(axis.ici));
  }
  for (const MeshAxis& axis : axes) {
    if (axis.dcn > 1 || (axis.name == "data" && machine.slices() > 1))
      flags.emplace_back(ParallelismKey("dcn", axis.name), absl::StrCat(axis.dcn));
  }
  return flags;
}

}  // namespace

std::optional<KeyValues> MeshFlags(const proto::Mesh& spec, const Machine& machine,
                                   const Mesh& mesh) {
  Axes axes = WithPipelineAhead(StandardAxes(mesh));
  KeyValues flags = SizeFlags(machine, axes);
  const bool reordered = !SameOrder(axes, mesh.axes());
  std::optional<KeyValues> placement;
  // JAX's own placement follows the order of the axes, so it needs no comparison once they agree.
  if (!reordered || spec.placement() != proto::Mesh::PLACEMENT_JAX)
    placement = PlacementFlags(spec, machine, mesh, axes);
  if (!placement && reordered) {
    axes = ReorderedAxes(mesh);
    placement = PlacementFlags(spec, machine, mesh, axes);
    const auto add_name = [](std::string* out, const MeshAxis& axis) { *out += axis.name; };
    flags.emplace_back("mesh_axes", absl::StrCat("[", absl::StrJoin(axes, ",", add_name), "]"));
  }
  if (!placement) return std::nullopt;
  flags.insert(flags.end(), placement->begin(), placement->end());
  return flags;
}

// MaxText reverses the last four devices of a v6e 2x4. That is meant to close a ring, but JAX
// 0.10.2 has already reversed them, so it leaves raster order.
std::optional<std::vector<DeviceId>> V6eRingOrder(const Machine& machine,
                                                  const std::vector<int>& ici) {
  if (machine.generation().name() != "v6e" || machine.slices() > 1 ||
      machine.torus().ShapeText() != "2x4" || std::ranges::count(ici, 8) == 0) {
    return std::nullopt;
  }
  std::vector<DeviceId> order = *JaxOrder(machine, {8}, /*allow_split_physical_axes=*/true);
  std::reverse(order.begin() + 4, order.end());
  return order;
}

}  // namespace slicesim
