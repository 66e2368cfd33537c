#include "sim/search/sweep/limits.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/run/serve/serve_findings.h"
#include "sim/run/serve/stated_latencies.h"

namespace slicesim {

std::string BrokenLimits(const proto::LatencyLimits& limits, const proto::Result& result) {
  if (std::ranges::count(result.findings(), kOverloaded, &proto::Finding::code) > 0) {
    return absl::StrCat("overloaded: it sustains ",
                        FormatNumber(result.serve().capacity_requests_per_second()),
                        " requests a second");
  }
  const std::vector<NamedLatency> most = StatedLatenciesOf(limits);
  const std::vector<NamedLatency> found = LatenciesOf(result.serve());
  std::vector<std::string> broken;
  for (int i = 0; i < most.size(); ++i) {
    if (most[i].seconds == 0 || found[i].seconds <= most[i].seconds) continue;
    broken.push_back(absl::StrCat(most[i].name, " is ", Format(Seconds(found[i].seconds)),
                                  ", over the limit of ", Format(Seconds(most[i].seconds))));
  }
  return absl::StrJoin(broken, "; ");
}

}  // namespace slicesim
