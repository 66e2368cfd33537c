#include "sim/graph/buffer.h"

#include <vector>

#include "test/support/catch.h"

namespace slicesim {
namespace {

TEST_CASE("The peak is the most that is alive at once, and its parts are what is alive then") {
  // Step:     0    1    2    3
  // weights   10   10   10   10
  // kept      3    3+4  4
  // logits              5    8
  const std::vector<Buffer> buffers = {{MemoryPart::kWeights, Bytes(10), 0, 3},
                                       {MemoryPart::kKeptActivations, Bytes(3), 0, 1},
                                       {MemoryPart::kKeptActivations, Bytes(4), 1, 2},
                                       {MemoryPart::kLogits, Bytes(5), 2, 2},
                                       {MemoryPart::kLogits, Bytes(8), 3, 3}};
  const PeakMemory peak = PeakOf(buffers);
  CHECK(peak.total().value() == 19);
  CHECK(peak.of(MemoryPart::kKeptActivations).value() == 4);
  CHECK(peak.of(MemoryPart::kLogits).value() == 5);
  CHECK(PeakOf({}).total().value() == 0);
}

}  // namespace
}  // namespace slicesim
