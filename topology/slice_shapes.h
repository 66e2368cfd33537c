// Which shapes Cloud TPU sells, what they are called, and which of their axes wrap.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "topology/torus.h"

namespace slicesim {

namespace proto {
class Generation;
}  // namespace proto

struct AcceleratorType {
  const proto::Generation* generation;
  Coordinates default_shape;
};

// "v5p-128", "v5litepod-16" or "v5e-16", in any letter case.
absl::StatusOr<AcceleratorType> ParseAcceleratorType(absl::string_view name);

// "4x4x8" or "16 × 16", with as many lengths as the generation has axes.
absl::StatusOr<Coordinates> ParseShape(absl::string_view text, const proto::Generation& generation);

// Every shape of that many chips that is sold, the default first.
std::vector<Coordinates> SoldShapes(const proto::Generation& generation, int chips);

// As gcloud spells it; empty if no slice of that many chips is sold.
std::string AcceleratorTypeName(const proto::Generation& generation, int chips);

std::array<bool, kAxes> DefaultWrap(const proto::Generation& generation, const Coordinates& shape);

}  // namespace slicesim
