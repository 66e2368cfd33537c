// The parts of the HLO reader that have many cases. test/cli/test_hlo_*.py run whole programs.
#include "absl/strings/str_format.h"
#include "sim/workload/hlo/matmul.h"
#include "sim/workload/hlo/parser.h"
#include "sim/workload/hlo/replica_groups.h"
#include "test/support/catch.h"

namespace slicesim::hlo {
namespace {

double FlopsOf(const std::string& left, const std::string& right, const std::string& product) {
  const std::string text = absl::StrFormat(
      "ENTRY e {\n a = %s parameter(0)\n b = %s parameter(1)\n c = %s\n}", left, right, product);
  const Computation entry = Ok(ParseModule(text, "test.hlo")).computations[0];
  return Ok(ProductKernel(entry, entry[2], 16, Hardware())).flops.value();
}

TEST_CASE("Every spelling of replica_groups gives its members in order") {
  // Worked out from 0..n-1 in row-major order.
  const auto [text, groups] = GENERATE(table<std::string, Groups>({
      {"{}", Groups()},
      {"{{3,1}, {0,2}}", Groups({{3, 1}, {0, 2}})},
      {"[2,3]<=[6]", Groups({{0, 1, 2}, {3, 4, 5}})},
      {"[3,2]<=[2,3]T(1,0)", Groups({{0, 3}, {1, 4}, {2, 5}})},
      {"[2,4]<=[2,2,2]T(2,0,1)", Groups({{0, 2, 4, 6}, {1, 3, 5, 7}})},
      {"mesh['a'=2,'b'=3] {'a'}", Groups({{0, 3}, {1, 4}, {2, 5}})},
      {"mesh['a'=2,'b'=2,'c'=2] {'c','a'}", Groups({{0, 4, 1, 5}, {2, 6, 3, 7}})},
      {"mesh['a'=8] {'a':(2)2}", Groups({{0, 2}, {1, 3}, {4, 6}, {5, 7}})},
      {"mesh['a'=4,'b'=2] {'a':(1)2,'b'}", Groups({{0, 1, 4, 5}, {2, 3, 6, 7}})},
      {"mesh['a'=2,'b'=3], device_ids=([3,2]T(1,0)) {'b'}", Groups({{0, 2, 4}, {1, 3, 5}})},
      {"mesh['a'=2,'b'=2], device_ids=(3,2,1,0) {'a'}", Groups({{3, 1}, {2, 0}})},
  }));
  CAPTURE(text);
  REQUIRE(Ok(ParseReplicaGroups(text)) == groups);
}

TEST_CASE("Groups that make no sense are refused with the cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"{{0,-1}}", "a device's number"},
      {"{{}}", "at least one device"},
      {"[2,3]<=[8]", "as many devices"},
      {"[2,2]<=[2,2]T(0,0)", "each axis once"},
      {"[1,9999999999]<=[9999999999]", "limit"},
      {"mesh['a'=4] {'b'}", "an axis of the mesh"},
      {"mesh['a'=2,'b'=2] {'a','a'}", "each device once"},
      {"mesh['a'=8] {'a':(3)2}", "divides"},
      {"mesh['a'=8], device_ids=([4]) {'a'}", "as many device_ids"},
  }));
  REQUIRE_THAT(ErrorOf(ParseReplicaGroups(text)), Contains(cause));
}

TEST_CASE("A dot costs two FLOPs for each batch, row, column and contracted element") {
  REQUIRE(FlopsOf("f32[5,2,3]", "f32[5,7,3]",
                  "f32[5,2,7] dot(a, b), lhs_batch_dims={0}, lhs_contracting_dims={2}, "
                  "rhs_batch_dims={0}, rhs_contracting_dims={2}") == 2 * 5 * 2 * 7 * 3);
  REQUIRE(FlopsOf("f32[2]", "f32[3]", "f32[2,3] dot(a, b)") == 2 * 2 * 3);
  // Each row meets one of the 8 experts.
  REQUIRE(FlopsOf("f32[16,3]", "f32[8,3,5]",
                  "f32[16,5] ragged-dot(a, b, a), lhs_contracting_dims={1}, "
                  "rhs_contracting_dims={1}, lhs_ragged_dims={0}, rhs_group_dims={0}") ==
          2 * 16 * 3 * 5);
}

TEST_CASE("A convolution that is a matrix product costs what the product does") {
  // Heads as a window over an input of extent 1.
  REQUIRE(FlopsOf("bf16[64,512,1]", "bf16[512,16,32]",
                  "bf16[64,16,32] convolution(a, b), window={size=16 pad=15_15 rhs_reversal=1}, "
                  "dim_labels=bf0_i0o->b0f") == 2 * 64 * 512 * 16 * 32);
  // A batch of 4 as a dilated window.
  REQUIRE(FlopsOf("bf16[4,8,16]", "bf16[4,16,32]",
                  "bf16[4,8,32] convolution(a, b), window={size=4 stride=3 lhs_dilate=4}, "
                  "dim_labels=0bf_0io->0bf") == 2 * 4 * 8 * 16 * 32);
}

TEST_CASE("A convolution counts the taps that a plain loop finds on real input") {
  const auto [inputs, taps] = GENERATE(table<int, int>({{1, 4}, {7, 3}, {5, 6}}));
  const int stride = GENERATE(1, 2, 3);
  const int pad = GENERATE(-1, 0, 5);
  const int input_spacing = GENERATE(1, 2, 6);
  const int tap_spacing = GENERATE(1, 4);
  constexpr int kOutputs = 5;
  int real = 0;
  for (int output = 0; output < kOutputs; ++output) {
    for (int tap = 0; tap < taps; ++tap) {
      const int at = output * stride + tap * tap_spacing - pad;
      real += at >= 0 && at % input_spacing == 0 && at / input_spacing < inputs;
    }
  }
  const std::string product = absl::StrFormat(
      "f32[2,%d,7] convolution(a, b), window={size=%d stride=%d pad=%d_0 lhs_dilate=%d "
      "rhs_dilate=%d}, dim_labels=b0f_0io->b0f",
      kOutputs, taps, stride, pad, input_spacing, tap_spacing);
  CAPTURE(inputs, product);
  REQUIRE(FlopsOf(absl::StrFormat("f32[2,%d,3]", inputs), absl::StrFormat("f32[%d,3,7]", taps),
                  product) == 2 * 2 * 7 * 3 * real);
}

}  // namespace
}  // namespace slicesim::hlo
