#include "sim/run/offering.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "topology/slice_shapes.h"

namespace slicesim {
namespace {

std::string NearestSoldShapes(const proto::Generation& generation, int chips) {
  constexpr size_t kMostNamed = 4;
  std::vector<Coordinates> shapes;
  for (int away = 0; shapes.empty(); ++away) {
    shapes = SoldShapes(generation, chips + away);
    if (shapes.empty() && away < chips) shapes = SoldShapes(generation, chips - away);
  }
  shapes.resize(std::min(shapes.size(), kMostNamed));
  const auto append = [&](std::string* out, const Coordinates& shape) {
    *out += ShapeText(shape, generation.torus_axes());
  };
  return absl::StrCat(absl::StrJoin(shapes, " or ", append), " (", Count(Volume(shapes[0]), "chip"),
                      ")");
}

bool WrapsAsSold(const Machine& machine) {
  const Torus& torus = machine.torus();
  const std::array<bool, kAxes> sold = DefaultWrap(machine.generation(), torus.shape());
  for (int axis = 0; axis < kAxes; ++axis) {
    if (torus.shape()[axis] > 2 && torus.wraps(axis) != sold[axis]) return false;
  }
  return true;
}

}  // namespace

std::vector<Finding> FindUnsoldShape(const Machine& machine) {
  const proto::Generation& generation = machine.generation();
  const Torus& torus = machine.torus();
  const auto unsold = [&](absl::string_view how, absl::string_view remedy) {
    return std::vector{
        Finding{"shape_not_offered",
                absl::StrCat("Cloud TPU does not sell ", generation.name(), " as ",
                             torus.ShapeText(), how, "; it is simulated as given. ", remedy, ".")}};
  };
  if (std::ranges::count(SoldShapes(generation, torus.chips()), torus.shape()) == 0) {
    return unsold("", "The nearest sold shape is " + NearestSoldShapes(generation, torus.chips()));
  }
  if (torus.twisted() && !generation.twist_offered())
    return unsold(" with a twist", "Remove slice.twisted for the sold wiring");
  if (!WrapsAsSold(machine))
    return unsold(" with this wraparound", "Remove slice.wrap for the sold wiring");
  return {};
}

std::string GcloudFlags(const Machine& machine) {
  const proto::Generation& generation = machine.generation();
  const Torus& torus = machine.torus();
  if (!generation.offered_by_gcloud() || !FindUnsoldShape(machine).empty()) return "";
  const bool by_default =
      !torus.twisted() && SoldShapes(generation, torus.chips())[0] == torus.shape();
  std::string flags =
      by_default ? "--accelerator-type=" + AcceleratorTypeName(generation, torus.chips())
                 : absl::StrCat("--type=", generation.name(), " --topology=", torus.ShapeText(),
                                torus.twisted() ? "_twisted" : "");
  if (machine.slices() > 1) absl::StrAppend(&flags, " --node-count=", machine.slices());
  return flags;
}

}  // namespace slicesim
