#include "sim/workload/hlo/shape.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/limits.h"

namespace slicesim::hlo {
namespace {

constexpr double kMostElements = 0x1p62;
constexpr double kLargestTileSide = 1 << 20;

// The first number in a type's name is its width: "bf16", "f8e4m3fn", "s4", "c64".
uint8_t BitsOf(absl::string_view type, Scanner& in) {
  if (type == "token" || type == "opaque") return 0;
  if (type == "pred") return 8;
  uint8_t bits = 0;
  std::from_chars(std::ranges::find_if(type, absl::ascii_isdigit), type.end(), bits);
  if (bits == 0) in.FailAt(type, "an element type");
  return bits;
}

// A layout touches its array, which tells it from the brace that opens a computation.
bool SeesLayout(absl::string_view rest) {
  return rest.size() > 1 && rest[0] == '{' && !absl::ascii_isspace(rest[1]);
}

// In "{1,0:T(8,128)(2,1)}" the dimensions are listed from the fastest, and the first tile covers
// the fastest ones from its end.
double PaddingOf(absl::string_view layout, const Array& array) {
  Scanner in(layout);
  const std::vector<int64_t> fastest_first = in.Integers("{", ":");
  if (!in.Take("T")) return 1;
  const std::vector<int64_t> tile = in.Integers("(", ")");
  double padding = 1;
  for (size_t i = 0; in.ok() && i < std::min(tile.size(), fastest_first.size()); ++i) {
    const int64_t dim = fastest_first[i];
    const double side = tile[tile.size() - 1 - i];
    if (dim >= 0 && dim < std::ssize(array.dims) && array.dims[dim] > 0 && side > 0 &&
        side <= kLargestTileSide) {
      padding *= std::ceil(array.dims[dim] / side) * side / array.dims[dim];
    }
  }
  return std::min(padding, kMostElements);
}

void ReadLayout(Scanner& in, Array& array) {
  const absl::string_view layout = in.rest();
  in.Expect("{");
  in.ListUntil("}", [&] {
    const absl::string_view part = in.Value();
    array.tiled |= absl::StrContains(part, "T(");
    if (absl::StrContains(part, "S(") && !absl::StrContains(part, "S(0)")) {
      array.memory = absl::StrContains(part, "S(5)") ? Memory::kHost : Memory::kOnChip;
    }
  });
  if (array.tiled) array.padding = PaddingOf(layout, array);
}

Array ReadArray(Scanner& in) {
  Array array{.type = in.Word()};
  array.bits = BitsOf(array.type, in);
  in.Expect("[");
  double bound = 1;  // Leaves out zeros, so that no product of some dimensions overflows either.
  in.ListUntil("]", [&] {
    in.Take("<=");  // A dynamic dimension counts at its bound.
    const int64_t size = array.dims.emplace_back(in.Integer());
    bound *= std::max<int64_t>(size, 1);
    if (size < 0 || bound > kMostElements) in.FailAt(array.type, "an array of 0 to 2^62 elements");
  });
  if (SeesLayout(in.rest())) ReadLayout(in, array);
  return array;
}

void ReadArrays(Scanner& in, int depth, int element, Shape& shape) {
  if (depth > kMaxHloDepth) {
    in.Fail(absl::StrCat("tuples within the limit of ", kMaxHloDepth, " levels"));
  } else if (in.Take("(")) {
    in.ListUntil(")", [&] { ReadArrays(in, depth + 1, depth == 0 ? element++ : element, shape); });
  } else {
    shape.emplace_back(ReadArray(in)).element = element;
  }
}

}  // namespace

double Array::Elements() const {
  double elements = 1;
  for (const int64_t size : dims) elements *= size;
  return elements;
}

Shape ReadShape(Scanner& in) {
  Shape shape;
  ReadArrays(in, 0, 0, shape);
  return shape;
}

std::span<const Array> TupleElement(const Shape& tuple, int64_t index) {
  const auto before = [&](const Array& array) { return array.element < index; };
  const auto within = [&](const Array& array) { return array.element <= index; };
  return {std::partition_point(tuple.begin(), tuple.end(), before),
          std::partition_point(tuple.begin(), tuple.end(), within)};
}

Bytes SizeOf(std::span<const Array> arrays) {
  Bytes size;
  for (const Array& array : arrays) size += array.Size();
  return size;
}

}  // namespace slicesim::hlo
