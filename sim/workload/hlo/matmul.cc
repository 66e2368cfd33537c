#include "sim/workload/hlo/matmul.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "sim/graph/cost_model.h"

namespace slicesim::hlo {
namespace {

// These keep the count of taps within 64 bits, and quick.
constexpr int64_t kLargestWindowFigure = int64_t{1} << 30;
constexpr int64_t kMostWindowSteps = 1'000'000;

absl::Status Misfit(absl::string_view attribute) {
  return BadInput(absl::StrCat("its ", attribute, " does not fit its operands"),
                  "use the dump as XLA printed it");
}

// Each element on the left meets each combination of the right's free dimensions once. In a ragged
// dot it meets one group only.
absl::StatusOr<Kernel> DotKernel(const Instruction& dot, const Array& left, Array right) {
  // Takes the listed dimensions off the right operand, and returns how many elements they span.
  const auto take = [&](const char* key) -> absl::StatusOr<double> {
    double elements = 1;
    Scanner in(dot.Attribute(key));
    if (in.AtEnd()) return elements;
    for (const int64_t dim : in.Integers("{", "}")) {
      if (!in.ok() || dim < 0 || dim >= std::ssize(right.dims)) return Misfit(key);
      elements *= std::exchange(right.dims[dim], 1);
    }
    return elements;
  };
  ASSIGN_OR_RETURN(const double inner, take("rhs_contracting_dims"));
  ASSIGN_OR_RETURN(const double batches, take("rhs_batch_dims"));
  ASSIGN_OR_RETURN(const double groups, take("rhs_group_dims"));
  const Flops flops(2 * left.Elements() * right.Elements());
  if (flops == Flops() || inner * batches == 0) return Kernel{.kind = KernelClass::kProduct};
  return Kernel{.kind = groups > 1 ? KernelClass::kGroupedProduct : KernelClass::kProduct,
                .flops = flops,
                .shape = {left.Elements() / inner / batches, inner, right.Elements(), groups}};
}

// One spatial dimension of a convolution. Tap k of output o reads the dilated input at
// o * stride + k * tap_spacing - pad, where only the multiples of input_spacing are real.
struct Slide {
  int64_t inputs;
  int64_t outputs;
  int64_t taps;
  int64_t stride = 1;
  int64_t pad = 0;
  int64_t input_spacing = 1;
  int64_t tap_spacing = 1;
};

int64_t FloorDivide(int64_t a, int64_t b) { return a / b - (a % b < 0); }

// The pairs of an output and a tap that read real input. For one tap, those outputs are an
// arithmetic progression within a range.
double RealTaps(const Slide& slide) {
  const int64_t common = std::gcd(slide.stride, slide.input_spacing);
  const int64_t period = slide.input_spacing / common;
  int64_t inverse = 0;  // Of stride / common, modulo the period.
  while ((inverse * (slide.stride / common) - 1) % period != 0) ++inverse;
  double pairs = 0;
  for (int64_t tap = 0; tap < slide.taps; ++tap) {
    const int64_t gap = slide.pad - tap * slide.tap_spacing;  // o * stride - gap is the position.
    if (gap % common != 0) continue;
    const int64_t phase = gap / common % period * inverse;
    const int64_t first = std::max<int64_t>(0, -FloorDivide(-gap, slide.stride));
    const int64_t last =
        std::min(slide.outputs - 1,
                 FloorDivide((slide.inputs - 1) * slide.input_spacing + gap, slide.stride));
    if (last >= first)
      pairs += FloorDivide(last - phase, period) - FloorDivide(first - 1 - phase, period);
  }
  return pairs;
}

// "{size=3x3 stride=2x2 pad=0_1x0_1 lhs_dilate=2x2}". Returns whether it could be read.
bool ReadWindow(absl::string_view window, std::vector<Slide>& slides) {
  constexpr std::pair<const char*, int64_t Slide::*> kFields[] = {
      {"stride=", &Slide::stride},
      {"pad=", &Slide::pad},
      {"lhs_dilate=", &Slide::input_spacing},
      {"rhs_dilate=", &Slide::tap_spacing}};
  for (const absl::string_view field : absl::StrSplit(window, absl::ByAnyChar("{ }"))) {
    for (const auto& [prefix, figure] : kFields) {
      Scanner in(field);
      if (!in.Take(prefix)) continue;
      for (Slide& slide : slides) {
        slide.*figure = in.Integer();
        if (in.Take("_")) in.Integer();  // Padding at the far end shows in the output's size.
        in.Take("x");
      }
      if (!in.AtEnd() || !in.ok()) return false;
    }
  }
  return true;
}

// Outputs and taps enter the position alike, so the loop may run over the fewer of them.
Slide WithFewerTaps(Slide slide) {
  if (slide.taps > slide.outputs) {
    std::swap(slide.taps, slide.outputs);
    std::swap(slide.tap_spacing, slide.stride);
  }
  return slide;
}

bool IsCountable(const Slide& slide) {
  return std::min({slide.stride, slide.input_spacing, slide.tap_spacing}) >= 1 &&
         std::max(slide.taps, slide.input_spacing) <= kMostWindowSteps &&
         std::max({slide.inputs, slide.outputs, slide.stride, std::abs(slide.pad),
                   slide.tap_spacing}) <= kLargestWindowFigure;
}

// dim_labels such as "b01f_01io->b01f" name the dimensions of the input, kernel and output.
absl::StatusOr<Kernel> ConvolutionKernel(const Instruction& convolution, const Array& input,
                                         const Array& kernel) {
  const std::vector<absl::string_view> labels = absl::StrSplit(
      convolution.Attribute("dim_labels"), absl::ByAnyChar("_->"), absl::SkipEmpty());
  if (labels.size() != 3) return Misfit("dim_labels");
  const Array* const arrays[] = {&input, &kernel, convolution.shape.data()};
  bool fits = true;
  const auto size = [&](int array, char label) -> int64_t {
    const size_t dim = labels[array].find(label);
    fits &= dim < arrays[array]->dims.size();
    return fits ? arrays[array]->dims[dim] : 0;
  };
  double products = 1.0 * size(2, 'b') * size(2, 'f') * size(1, 'i');
  std::vector<Slide> slides;
  for (char label = '0'; absl::StrContains(labels[0], label) && label <= '9'; ++label) {
    slides.push_back({.inputs = size(0, label), .outputs = size(2, label), .taps = size(1, label)});
  }
  if (!fits) return Misfit("dim_labels");
  if (!ReadWindow(convolution.Attribute("window"), slides)) return Misfit("window");
  for (const Slide& slide : slides) {
    if (!IsCountable(WithFewerTaps(slide))) return Misfit("window");
    products *= RealTaps(WithFewerTaps(slide));
  }
  // A TPU prints a plain product as a convolution with no window. With one, the compiler chooses
  // which dimensions fill the matrix unit, so the shape is unknown.
  const ProductShape plain = {1.0 * size(2, 'b'), 1.0 * size(1, 'i'), 1.0 * size(2, 'f')};
  return Kernel{.kind = KernelClass::kProduct,
                .flops = Flops(2 * products),
                .shape = slides.empty() ? plain : ProductShape()};
}

// The matrix unit multiplies f32 in one bf16 pass, unless more precision is asked for. An algorithm
// that states its passes has them whatever the operands' type.
int PassesOf(const Instruction& matmul, int bits) {
  const absl::string_view algorithm = matmul.Attribute("algorithm");
  for (const int passes : {3, 6, 9}) {
    if (absl::EndsWith(algorithm, absl::StrCat("_x", passes))) return passes;
  }
  if (bits < 32) return 1;
  const absl::string_view precision = matmul.Attribute("operand_precision");
  if (absl::StrContains(precision, "highest") || algorithm == "dot_f32_f32_f32") return 6;
  return absl::StrContains(precision, "high") ? 3 : 1;
}

}  // namespace

Precision ProductPrecision(const Array& left, int bits, const Hardware& hardware) {
  const Precision narrow = left.IsFloat() ? Precision::kFp8 : Precision::kInt8;
  return bits <= 8 && PeakFlops(hardware, narrow) > hardware.bf16_flops ? narrow : Precision::kBf16;
}

absl::StatusOr<Kernel> ProductKernel(const Computation& computation, const Instruction& matmul,
                                     int bits, const Hardware& hardware) {
  const Shape& left = computation.Operand(matmul, 0).shape;
  const Shape& right = computation.Operand(matmul, 1).shape;
  if (left.size() != 1 || right.size() != 1 || matmul.shape.empty()) return Misfit("opcode");
  ASSIGN_OR_RETURN(Kernel kernel, matmul.opcode == "convolution"
                                      ? ConvolutionKernel(matmul, left[0], right[0])
                                      : DotKernel(matmul, left[0], right[0]));
  kernel.precision = ProductPrecision(left[0], bits, hardware);
  kernel.passes = PassesOf(matmul, bits);
  return kernel;
}

}  // namespace slicesim::hlo
