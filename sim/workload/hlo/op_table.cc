#include "sim/workload/hlo/op_table.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {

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

int OpTable::Add(Op op, std::string line) {
  const int row = static_cast<int>(ops_.size());
  if (op.work == Work::kCompute) {
    const std::string source = WithoutNumbers(op.source);
    const std::string name = WithoutNumbers(op.name.substr(0, op.name.find('.')));
    const int shared =
        kernel_rows_.try_emplace({name, source, line, op.stated.value(), op.kernels}, row)
            .first->second;
    if (shared != row) {
      if (ops_[shared].source != op.source) ops_[shared].source = source;
      return shared;
    }
  }
  ops_.push_back(std::move(op));
  lines_.push_back(std::move(line));
  return row;
}

std::vector<Op> OpTable::TakeOps() && {
  for (size_t row = 0; row < ops_.size(); ++row)
    ops_[row].source = WithLine(ops_[row].source, lines_[row]);
  return std::move(ops_);
}

}  // namespace slicesim::hlo
