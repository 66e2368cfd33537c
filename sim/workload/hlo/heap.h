// The room that XLA sets aside for a program's temporaries. Each keeps one address for all its
// life, so gaps can make that more than is ever alive at once.
#pragma once

#include <vector>

#include "sim/graph/buffer.h"

namespace slicesim::hlo {

// By the rules of GlobalDecreasingSizeBestFitHeap in XLA's heap_simulator.cc. The buffers are in
// the order in which they are made.
Bytes HeapSizeOf(const std::vector<Buffer>& buffers);

}  // namespace slicesim::hlo
