#include "topology/mesh_builder.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/spelling.h"
#include "proto/scenario.pb.h"
#include "topology/jax_placement.h"
#include "topology/slice_shapes.h"

namespace slicesim {
namespace {

std::string SizesText(const std::vector<int>& sizes) {
  return absl::StrCat("[", absl::StrJoin(sizes, ", "), "]");
}

double Product(const std::vector<int>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), 1.0, std::multiplies());
}

// Replaces a -1 by what makes the sizes multiply to `total`.
absl::Status FillIn(const std::string& key, size_t axes, int total, std::vector<int>& sizes) {
  if (sizes.size() != axes) {
    return BadKey(key,
                  absl::StrCat(key, " has ", Count(sizes.size(), "size"), ", but mesh.axes has ",
                               Count(axes, "name")),
                  "give one size per axis");
  }
  const auto open = std::ranges::find(sizes, -1);
  if (std::ranges::count_if(sizes, [](int size) { return size < 1; }) >
      (open != sizes.end() ? 1 : 0)) {
    return BadKey(key, absl::StrCat(key, " ", SizesText(sizes), " has a size below 1"),
                  "use sizes of 1 or more, and at most one -1");
  }
  if (open == sizes.end()) return absl::OkStatus();
  const double others = -Product(sizes);
  if (!Divides(others, total)) {
    return BadKey(key,
                  absl::StrCat(key, " ", SizesText(sizes), " leaves no whole number for the -1: ",
                               others, " does not divide ", total),
                  absl::StrCat("make the other sizes multiply to a divisor of ", total));
  }
  *open = static_cast<int>(total / others);
  return absl::OkStatus();
}

absl::Status CheckIci(const std::vector<int>& ici, const Machine& machine) {
  const double devices = Product(ici);
  const int has = machine.devices_per_slice();
  if (devices == has) return absl::OkStatus();
  const proto::Generation& generation = machine.generation();
  const int units = machine.torus().chips() * generation.type_units_per_chip();
  const std::string other =
      devices > kMaxChips ? ""
                          : AcceleratorTypeName(generation, devices / machine.devices_per_chip());
  return BadKey(
      "mesh.ici",
      absl::StrCat("mesh.ici ", SizesText(ici), " has ", devices, " devices, but a ",
                   machine.SliceName(), " slice has ", has,
                   devices == units ? absl::StrCat(" (", units, " counts its TensorCores)") : ""),
      absl::StrCat("make the sizes multiply to ", has, other.empty() ? "" : ", or ask for ",
                   other));
}

absl::Status CheckDcn(const std::vector<int>& dcn, const Machine& machine) {
  if (Product(dcn) == machine.slices()) return absl::OkStatus();
  return BadKey(
      "mesh.dcn",
      absl::StrCat("mesh.dcn ", SizesText(dcn), " spans ", Count(Product(dcn), "slice"),
                   ", but slice.node_count is ", machine.slices()),
      absl::StrCat("make mesh.dcn multiply to ", machine.slices(), ", or change node_count"));
}

absl::Status CheckNames(const std::vector<std::string>& names) {
  if (names.size() > kMaxMeshAxes) {
    return BadKey("mesh.axes",
                  absl::StrCat("mesh.axes is past the limit of ", kMaxMeshAxes, " axes"),
                  "drop the axes of size 1");
  }
  for (const std::string& name : names) {
    if (name.empty() || std::ranges::count(names, name) > 1) {
      return BadKey("mesh.axes",
                    absl::StrCat("the axis name ", Quoted(name), " is empty or repeated"),
                    "give each axis a name of its own");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<DeviceId>> ExplicitOrder(const proto::Mesh& spec,
                                                    const Machine& machine) {
  if (spec.devices_size() != machine.devices_per_slice()) {
    return BadKey("mesh.devices",
                  absl::StrCat("mesh.devices lists ", Count(spec.devices_size(), "device"),
                               ", but a slice has ", machine.devices_per_slice()),
                  "list every device of one slice as [x, y, z, core]");
  }
  std::vector<DeviceId> order;
  std::vector<bool> taken(spec.devices_size());
  for (const proto::IntList& listed : spec.devices()) {
    std::vector<int> at(listed.values().begin(), listed.values().end());
    const std::string key = absl::StrCat("mesh.devices[", order.size(), "]");
    const std::string device_text = absl::StrCat("the device ", SizesText(at));
    at.resize(std::max<size_t>(at.size(), kAxes + 1));
    const Coordinates chip = {at[0], at[1], at[2]};
    if (at.size() > kAxes + 1 || !machine.torus().Contains(chip) ||
        at[3] >= machine.devices_per_chip()) {
      return BadKey(
          key,
          absl::StrCat(device_text, " is not in a ", machine.torus().ShapeText(), " slice with ",
                       Count(machine.devices_per_chip(), "device"), " per chip"),
          "write [x, y, z, core], counting from 0");
    }
    order.push_back(machine.DeviceAt(0, machine.torus().ChipAt(chip), at[3]));
    if (taken[order.back()])
      return BadKey(key, device_text + " is listed twice", "list each device once");
    taken[order.back()] = true;
  }
  return order;
}

absl::StatusOr<std::vector<DeviceId>> SliceOrder(const proto::Mesh& spec,
                                                 const std::vector<int>& ici,
                                                 const Machine& machine) {
  if (spec.placement() == proto::Mesh::PLACEMENT_EXPLICIT) return ExplicitOrder(spec, machine);
  if (!spec.devices().empty()) {
    return BadKey("mesh.devices", "mesh.devices is read only with placement: explicit",
                  "set mesh.placement to explicit, or remove mesh.devices");
  }
  if (spec.placement() == proto::Mesh::PLACEMENT_RASTER)
    return FirstNumbers(machine.devices_per_slice());
  const bool split =
      spec.allow_split_physical_axes() || spec.placement() == proto::Mesh::PLACEMENT_OPTIMIZED;
  if (std::optional<std::vector<DeviceId>> order = JaxOrder(machine, ici, split))
    return *std::move(order);
  return BadKey(
      "mesh.ici",
      absl::StrCat("JAX refuses mesh.ici ", SizesText(ici), " on ", machine.torus().ShapeText(),
                   ": it cannot make each size from whole physical axes"),
      "set mesh.allow_split_physical_axes to true, or use sizes that are products of the "
      "slice's lengths");
}

}  // namespace

absl::StatusOr<std::vector<MeshAxis>> ResolveMeshAxes(const proto::Mesh& spec,
                                                      const Machine& machine) {
  std::vector<std::string> names(spec.axes().begin(), spec.axes().end());
  std::vector<int> ici(spec.ici().begin(), spec.ici().end());
  std::vector<int> dcn(spec.dcn().begin(), spec.dcn().end());
  if (dcn.empty()) dcn = names.empty() ? std::vector{-1} : std::vector(names.size(), 1);
  if (names.empty() && ici.size() <= 1) names = {"data"};
  if (ici.empty() && names.size() == 1) ici = {-1};
  RETURN_IF_ERROR(CheckNames(names));
  RETURN_IF_ERROR(FillIn("mesh.ici", names.size(), machine.devices_per_slice(), ici));
  RETURN_IF_ERROR(FillIn("mesh.dcn", names.size(), machine.slices(), dcn));
  RETURN_IF_ERROR(CheckDcn(dcn, machine));
  RETURN_IF_ERROR(CheckIci(ici, machine));
  std::vector<MeshAxis> axes;
  axes.reserve(names.size());
  for (size_t i = 0; i < names.size(); ++i) axes.push_back({names[i], ici[i], dcn[i]});
  return axes;
}

absl::StatusOr<Mesh> BuildMesh(const proto::Mesh& spec, const Machine& machine) {
  ASSIGN_OR_RETURN(std::vector<MeshAxis> axes, ResolveMeshAxes(spec, machine));
  std::vector<int> ici(axes.size());
  std::ranges::transform(axes, ici.begin(), &MeshAxis::ici);
  ASSIGN_OR_RETURN(std::vector<DeviceId> order, SliceOrder(spec, ici, machine));
  return Mesh(std::move(axes), std::move(order));
}

}  // namespace slicesim
