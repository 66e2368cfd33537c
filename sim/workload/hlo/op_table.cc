#include "sim/workload/hlo/op_table.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace slicesim::hlo {
namespace {

// "layers_12/mlp" is "layers_*/mlp".
std::string WithoutNumbers(absl::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (!absl::ascii_isdigit(c)) {
      pattern += c;
    } else if (!absl::EndsWith(pattern, "*")) {
      pattern += '*';
    }
  }
  return pattern;
}

}  // namespace

int OpTable::Add(Op op) {
  const int row = static_cast<int>(ops_.size());
  if (op.work == Work::kCompute) {
    const std::string source = WithoutNumbers(op.source);
    const std::string name = WithoutNumbers(op.name.substr(0, op.name.find('.')));
    const int shared = kernel_rows_.try_emplace({name, source, op.kernels}, row).first->second;
    if (shared != row) {
      if (ops_[shared].source != op.source) ops_[shared].source = source;
      return shared;
    }
  }
  ops_.push_back(std::move(op));
  return row;
}

}  // namespace slicesim::hlo
