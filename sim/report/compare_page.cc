#include "sim/report/compare_page.h"

#include "base/json.h"
#include "sim/report/page.h"

namespace slicesim {

std::string ToHtml(proto::Comparison comparison) {
  for (proto::Result* run : {comparison.mutable_a(), comparison.mutable_b()}) {
    run->clear_ops();
    run->clear_faults();
  }
  return Page(ToCompactJson(comparison), "showComparison");
}

}  // namespace slicesim
