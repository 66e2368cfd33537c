#include "sim/run/job/timed_faults.h"

#include "absl/strings/str_cat.h"
#include "base/format.h"

namespace slicesim {

bool IsTimed(const Fault& fault) {
  return fault.at > Seconds(0) || fault.until < Seconds::Infinite();
}

std::vector<std::string> AssumptionsOnTimedFaults(std::span<const Fault> faults, Seconds step) {
  std::vector<const Fault*> recurring;
  std::vector<const Fault*> late;
  for (const Fault& fault : faults) {
    if (IsTimed(fault)) (fault.at < step ? recurring : late).push_back(&fault);
  }
  std::vector<std::string> assumptions;
  const auto state = [&](const std::vector<const Fault*>& some, absl::string_view effect) {
    if (some.empty()) return;
    assumptions.push_back(absl::StrCat(
        "every step is like the first, so at and until count from the start of each: the fault of ",
        some[0]->part, some.size() > 1 ? absl::StrCat(", like ", some.size() - 1, " more,") : "",
        effect));
  };
  state(recurring, " comes back in every step");
  state(late, absl::StrCat(" starts after the step's ", Format(step),
                           ", and never acts; remove at to have it in every step"));
  return assumptions;
}

}  // namespace slicesim
