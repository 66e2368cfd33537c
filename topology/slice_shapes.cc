#include "topology/slice_shapes.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

// Multiples of the cube's side with x <= y <= z, the nearest to a cube first.
std::vector<Coordinates> ShapesOfCubes(int chips) {
  std::vector<Coordinates> shapes;
  for (int x = kCubeSide; x * x * x <= chips; x += kCubeSide) {
    for (int y = x; x * y * y <= chips; y += kCubeSide) {
      if (chips % (x * y * kCubeSide) == 0) shapes.push_back({x, y, chips / (x * y)});
    }
  }
  std::ranges::stable_sort(shapes, {}, [](const Coordinates& s) { return s[0] + s[1] + s[2]; });
  return shapes;
}

// The types just below and just above a size that is not sold.
std::string NearestTypes(const proto::Generation& generation, int chips) {
  std::string below;
  const int step = Volume({kCubeSide, kCubeSide, kCubeSide});
  for (int size = 1; size <= kMaxChipsPerSlice; size += size < step ? 1 : step) {
    const std::string name = AcceleratorTypeName(generation, size);
    if (name.empty()) continue;
    if (size > chips) return below.empty() ? name : absl::StrCat(below, " or ", name);
    below = name;
  }
  return below;
}

}  // namespace

absl::StatusOr<AcceleratorType> ParseAcceleratorType(absl::string_view name) {
  const std::vector<std::string> parts = absl::StrSplit(Canonical(name), '_');
  int units = 0;
  const bool shaped = parts.size() == 2 && parts[1].find('x') != std::string::npos;
  if (parts.size() != 2 || (!shaped && !absl::SimpleAtoi(parts[1], &units))) {
    return BadInput(absl::StrCat(Quoted(name), " is not an accelerator type"),
                    "write a generation and a size, like v5p-128 or v6e-256");
  }
  ASSIGN_OR_RETURN(const proto::Generation* generation, FindGeneration(parts[0]));
  if (shaped) {  // As xpk writes it: tpu7x-4x4x4.
    ASSIGN_OR_RETURN(const Coordinates shape, ParseShape(parts[1], *generation));
    return AcceleratorType{generation, shape};
  }
  const int chips = units / generation->type_units_per_chip();
  const std::vector<Coordinates> shapes = SoldShapes(*generation, chips);
  if (shapes.empty() || units % generation->type_units_per_chip() != 0) {
    return BadInput(absl::StrCat("there is no accelerator type ", Quoted(name)),
                    absl::StrCat("use ", NearestTypes(*generation, chips),
                                 ", or give slice.generation and slice.topology for any shape"));
  }
  return AcceleratorType{generation, shapes.front()};
}

absl::StatusOr<Coordinates> ParseShape(absl::string_view text,
                                       const proto::Generation& generation) {
  const std::vector<std::string> lengths =
      absl::StrSplit(absl::StrReplaceAll(Canonical(text), {{"\u00d7", "x"}}), 'x');
  const int axes = generation.torus_axes();
  const auto not_a_shape = [&] {
    return BadInput(absl::StrCat(Quoted(text), " is not a shape of ", generation.name(),
                                 ", which has ", axes, " axes"),
                    axes == 2 ? "write it like 16x16" : "write it like 4x4x8");
  };
  if (lengths.size() < axes || lengths.size() > kAxes) return not_a_shape();
  Coordinates shape = {1, 1, 1};
  double chips = 1;
  for (int axis = 0; axis < lengths.size(); ++axis) {
    if (!absl::SimpleAtoi(lengths[axis], &shape[axis]) || shape[axis] < 1) return not_a_shape();
    chips *= shape[axis];
  }
  if (axes == 2 && shape[2] != 1) return not_a_shape();
  if (chips > kMaxChipsPerSlice) {
    return BadInput(absl::StrCat("the shape ", Quoted(text), " is past the limit of ",
                                 Count(kMaxChipsPerSlice, "chip"), " in a slice"),
                    "use a smaller shape, and slice.node_count for more slices");
  }
  return shape;
}

std::vector<Coordinates> SoldShapes(const proto::Generation& generation, int chips) {
  if (generation.torus_axes() == 3 && chips <= generation.largest_slice_chips()) {
    if (std::vector<Coordinates> shapes = ShapesOfCubes(chips); !shapes.empty()) return shapes;
  }
  for (const std::string& text : generation.shapes()) {
    const Coordinates shape = ParseShape(text, generation).value();
    if (Volume(shape) == chips) return {shape};
  }
  return {};
}

std::string AcceleratorTypeName(const proto::Generation& generation, int chips) {
  if (SoldShapes(generation, chips).empty()) return "";
  return absl::StrCat(generation.type_prefixes(0), "-", chips * generation.type_units_per_chip());
}

std::array<bool, kAxes> DefaultWrap(const proto::Generation& generation, const Coordinates& shape) {
  if (generation.torus_axes() == 3) {
    const bool cubes =
        std::ranges::all_of(shape, [](int length) { return length % kCubeSide == 0; });
    return {cubes, cubes, cubes};
  }
  const bool x = shape[0] == generation.wrapping_length();
  const bool y = shape[1] == generation.wrapping_length();
  if (generation.wraps_only_as_pod()) return {x && y, x && y, false};
  return {x, y, false};
}

}  // namespace slicesim
