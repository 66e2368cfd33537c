#include "topology/machine.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "proto/scenario.pb.h"
#include "topology/catalogue.h"
#include "topology/slice_shapes.h"

namespace slicesim {
namespace {

constexpr int kDefaultChipsPerHost = 4;

// A chip's place in the order in which hosts take chips: by 2x2 blocks if those tile the slice.
int PlaceInHostOrder(const Torus& torus, int chip) {
  const auto [width, height, depth] = torus.shape();
  if (width % 2 != 0 || height % 2 != 0) return chip;
  const auto [x, y, z] = torus.CoordinatesOf(chip);
  const int block = x / 2 + width / 2 * (y / 2 + height / 2 * z);
  return 4 * block + 2 * (y % 2) + x % 2;
}

template <typename T>
absl::StatusOr<T> Blaming(absl::string_view key, absl::StatusOr<T> value) {
  if (!value.ok()) return Blame(key, value.status());
  return value;
}

absl::StatusOr<AcceleratorType> FromGeneration(const proto::Slice& slice) {
  if (slice.generation().empty() || slice.topology().empty()) {
    return BadKey("slice", "the scenario does not say which slice it runs on",
                  "give slice.accelerator_type, such as v5p-128, or both slice.generation and "
                  "slice.topology");
  }
  ASSIGN_OR_RETURN(const proto::Generation* generation,
                   Blaming("slice.generation", FindGeneration(slice.generation())));
  ASSIGN_OR_RETURN(const Coordinates shape,
                   Blaming("slice.topology", ParseShape(slice.topology(), *generation)));
  return AcceleratorType{generation, shape};
}

absl::StatusOr<AcceleratorType> FromType(const proto::Slice& slice) {
  ASSIGN_OR_RETURN(
      const AcceleratorType type,
      Blaming("slice.accelerator_type", ParseAcceleratorType(slice.accelerator_type())));
  if (!slice.generation().empty() &&
      FindGeneration(slice.generation()).value_or(nullptr) != type.generation) {
    return BadKey("slice.generation",
                  absl::StrCat("slice.generation is not that of ", slice.accelerator_type()),
                  "remove slice.generation");
  }
  if (slice.topology().empty()) return type;
  ASSIGN_OR_RETURN(const Coordinates shape,
                   Blaming("slice.topology", ParseShape(slice.topology(), *type.generation)));
  if (Volume(shape) != Volume(type.default_shape)) {
    return BadKey(
        "slice.topology",
        absl::StrCat("slice.topology ", slice.topology(), " has ", Volume(shape), " chips, but ",
                     slice.accelerator_type(), " has ", Volume(type.default_shape)),
        absl::StrCat("use a shape such as ",
                     ShapeText(type.default_shape, type.generation->torus_axes()),
                     ", or give slice.generation in place of the type"));
  }
  return AcceleratorType{type.generation, shape};
}

absl::StatusOr<Torus> Wire(const proto::Slice& slice, const proto::Generation& generation,
                           const Coordinates& shape) {
  const int axes = generation.torus_axes();
  std::array<bool, kAxes> wrap = DefaultWrap(generation, shape);
  if (!slice.wrap().empty() && slice.wrap_size() != axes) {
    return BadKey("slice.wrap",
                  absl::StrCat("slice.wrap has ", Count(slice.wrap_size(), "value"), ", but ",
                               generation.name(), " has ", axes, " axes"),
                  "give one boolean per axis");
  }
  std::ranges::copy(slice.wrap(), wrap.begin());
  if (slice.twisted() && !CanTwist(shape)) {
    return BadKey("slice.twisted",
                  absl::StrCat("a ", ShapeText(shape, axes), " slice cannot be twisted"),
                  "twist a shape k x k x 2k or k x 2k x 2k with k a multiple of 4, such as 4x4x8");
  }
  if (slice.twisted() && std::ranges::count(wrap, false) > 0) {
    return BadKey("slice.wrap", "a twisted torus wraps on every axis",
                  "remove slice.wrap or slice.twisted");
  }
  return Torus(shape, wrap, slice.twisted(), axes);
}

}  // namespace

Machine::Machine(const proto::Generation& generation, Torus torus, int slices, int chips_per_host,
                 Hardware hardware)
    : generation_(&generation),
      torus_(std::move(torus)),
      slices_(slices),
      chips_per_host_(chips_per_host),
      hardware_(std::move(hardware)) {
  locations_.reserve(devices());
  for (int slice = 0; slice < slices; ++slice) {
    for (int chip = 0; chip < torus_.chips(); ++chip) {
      const int host = PlaceInHostOrder(torus_, chip) / chips_per_host;
      for (int core = 0; core < devices_per_chip(); ++core) {
        locations_.push_back({slice, host, chip, core});
      }
    }
  }
}

std::string Machine::SliceName() const {
  const std::string type = AcceleratorTypeName(*generation_, torus_.chips());
  return type.empty() ? absl::StrCat(generation_->name(), " ", torus_.ShapeText()) : type;
}

absl::StatusOr<Machine> BuildMachine(const proto::Slice& slice, const proto::Hardware& overrides) {
  ASSIGN_OR_RETURN(const AcceleratorType type,
                   slice.accelerator_type().empty() ? FromGeneration(slice) : FromType(slice));
  const proto::Generation& generation = *type.generation;
  ASSIGN_OR_RETURN(Torus torus, Wire(slice, generation, type.default_shape));
  const int slices = std::max(slice.node_count(), 1);
  if (slices > kMaxChips / torus.chips()) {
    return BadKey("slice.node_count",
                  absl::StrCat(Count(slices, "slice"), " of ", Count(torus.chips(), "chip"),
                               " are past the limit of ", Count(kMaxChips, "chip")),
                  "use fewer slices");
  }
  const bool one_host = torus.chips() <= generation.largest_single_host();
  const int chips_per_host = slice.has_chips_per_host()
                                 ? std::min(slice.chips_per_host(), torus.chips())
                             : one_host ? torus.chips()
                                        : kDefaultChipsPerHost;
  ASSIGN_OR_RETURN(Hardware hardware, ResolveHardware(generation, overrides, chips_per_host));
  return Machine(generation, std::move(torus), slices, chips_per_host, std::move(hardware));
}

}  // namespace slicesim
