#include "sim/report/compare_page.h"

#include <algorithm>

#include "base/json.h"
#include "sim/report/page.h"

namespace slicesim {

std::string ToHtml(proto::Comparison comparison) {
  for (proto::Result* run : {comparison.mutable_a(), comparison.mutable_b()}) {
    // Of the ops, the page needs only a profile's host copies.
    auto& ops = *run->mutable_ops();
    ops.erase(std::remove_if(ops.begin(), ops.end(),
                             [](const proto::OpResult& op) { return op.op() != "input"; }),
              ops.end());
    run->clear_faults();
  }
  return Page(ToCompactJson(comparison), "showComparison");
}

}  // namespace slicesim
