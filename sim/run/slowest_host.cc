#include "sim/run/slowest_host.h"

#include <algorithm>
#include <map>

namespace slicesim {

HostSpeed SlowestHost(std::span<const Fault> faults, Seconds step) {
  std::map<std::string, double> speeds = {{"", 1}};
  for (const Fault& fault : faults) {
    if (!fault.host || fault.factor == 0) continue;
    const double share = (std::min(fault.until, step) - std::min(fault.at, step)) / step;
    speeds.try_emplace(fault.part, 1).first->second *= fault.factor * share + (1 - share);
  }
  const auto& [name, speed] =
      *std::ranges::min_element(speeds, {}, [](const auto& host) { return host.second; });
  return {name, speed};
}

}  // namespace slicesim
