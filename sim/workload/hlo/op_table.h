// The rows of the result. Each collective has its own. Kernels that are the same in every layer of
// an unrolled model share one, as they would if the layers were a loop.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sim/graph/op_graph.h"

namespace slicesim::hlo {

// "layers_12/mlp" is "layers_*/mlp".
std::string WithoutNumbers(absl::string_view text);

class OpTable {
 public:
  // Returns its row. Kernels share one if they do the same work on the same `line` of the user's
  // program, and their names and sources differ only in numbers. It keeps the first name, and has
  // "*" for the numbers in sources that differ.
  int Add(Op op, std::string line = "");

  // Each source ends with its line.
  std::vector<Op> TakeOps() &&;

 private:
  // A kernel's name, source, line, stated seconds and work.
  using Likeness = std::tuple<std::string, std::string, std::string, double, std::vector<Kernel>>;

  std::vector<Op> ops_;
  std::vector<std::string> lines_;  // By row.
  absl::flat_hash_map<Likeness, int> kernel_rows_;
};

}  // namespace slicesim::hlo
