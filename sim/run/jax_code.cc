#include "sim/run/jax_code.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace slicesim {
namespace {

// A Python tuple with an entry for each axis.
template <typename Entry>
std::string TupleOf(const Mesh& mesh, Entry entry) {
  const auto append = [&](std::string* out, const MeshAxis& axis) {
    absl::StrAppend(out, std::invoke(entry, axis));
  };
  return absl::StrCat("(", absl::StrJoin(mesh.axes(), ", ", append),
                      mesh.axes().size() == 1 ? ",)" : ")");
}

std::string PlacedByJax(const Machine& machine, const Mesh& mesh, bool split) {
  const std::string flag = split ? ", allow_split_physical_axes=True" : "";
  const std::string ici = TupleOf(mesh, &MeshAxis::ici);
  if (machine.slices() == 1)
    return absl::StrCat("devices = mesh_utils.create_device_mesh(", ici, flag, ")\n");
  return absl::StrCat("devices = mesh_utils.create_hybrid_device_mesh(", ici, ", ",
                      TupleOf(mesh, &MeshAxis::dcn), flag, ")\n");
}

std::string PlacedByOrder(const Machine& machine, const Mesh& mesh) {
  const bool multislice = machine.slices() > 1;
  std::string code = absl::StrCat(
      "raster = sorted(jax.devices(), key=lambda d: (", multislice ? "d.slice_index, " : "",
      "*d.coords[::-1], d.core_on_chip))\n", "devices = np.array(raster)");
  if (!std::ranges::is_sorted(mesh.slice_order())) {
    code = absl::StrCat("order = [", absl::StrJoin(mesh.slice_order(), ", "), "]\n", code,
                        ".reshape(", machine.slices(), ", -1)[:, order]");
  }
  if (multislice) {
    // DCN is the outer part of each axis.
    std::vector<size_t> interleaved;
    for (size_t axis = 0; axis < mesh.axes().size(); ++axis) {
      interleaved.insert(interleaved.end(), {axis, axis + mesh.axes().size()});
    }
    absl::StrAppend(&code, ".reshape(", TupleOf(mesh, &MeshAxis::dcn), " + ",
                    TupleOf(mesh, &MeshAxis::ici), ").transpose(", absl::StrJoin(interleaved, ", "),
                    ")");
  }
  return absl::StrCat(code, ".reshape(", TupleOf(mesh, &MeshAxis::size), ")\n");
}

}  // namespace

std::string JaxCode(const proto::Mesh& spec, const Machine& machine, const Mesh& mesh) {
  const auto quoted_name = [](const MeshAxis& axis) {
    return absl::StrCat("\"", absl::Utf8SafeCEscape(axis.name), "\"");
  };
  return absl::StrCat(spec.placement() == proto::Mesh::PLACEMENT_JAX
                          ? PlacedByJax(machine, mesh, spec.allow_split_physical_axes())
                          : PlacedByOrder(machine, mesh),
                      "mesh = jax.sharding.Mesh(devices, ", TupleOf(mesh, quoted_name), ")");
}

}  // namespace slicesim
