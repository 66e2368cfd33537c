// The buffers of one computation, and from which instruction to which each is alive.
#pragma once

#include <vector>

#include "sim/workload/hlo/in_place.h"
#include "sim/workload/hlo/kernels.h"

namespace slicesim::hlo {

// One stretch of HBM. Many values may name it: tuples, bitcasts, a loop's state, updates in place.
struct Lifetime {
  Bytes size;
  int made_by;  // Instructions, which run in the order printed.
  int last_read_by;
  bool is_parameter = false;
  bool is_result = false;
  bool is_overwritten = false;  // By a result of the instruction after `last_read_by`.
};

struct Lifetimes {
  std::vector<Lifetime> buffers;
  // By instruction, and then by array of its shape: an index into `buffers`.
  std::vector<absl::InlinedVector<int, 2>> of_value;
};

// What loops and calls need inside is left out. Parameters and results have their declared size.
Lifetimes LifetimesIn(const Module& module, int computation, const Kernels& kernels,
                      InPlace& in_place);

}  // namespace slicesim::hlo
