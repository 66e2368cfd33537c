#include "sim/search/plan/obstacles.h"

#include "absl/strings/str_cat.h"
#include "base/format.h"

namespace slicesim {

std::string Obstacles::InWords(const Machine& machine, int global_batch) const {
  if (too_slow) return "";
  if (!refusal.empty() && least_peak == Bytes::Infinite()) return refusal;
  const std::string devices = Count(machine.devices(), "device");
  if (least_peak == Bytes::Infinite()) {
    return absl::StrCat("a batch of ", Count(global_batch, "sequence"), " cannot be shared among ",
                        devices, invalid.empty() ? "" : ": ", invalid);
  }
  return absl::StrCat("no step clearly fits on ", devices, ": the leanest needs ",
                      FormatGibibytes(least_peak), " of the ",
                      FormatGibibytes(machine.hardware().usable_hbm), " that each can use",
                      refusal.empty() ? "" : ". Others might fit, but ", refusal);
}

void ObstacleLog::Note(const std::string& asked_as, const std::string& obstacle, bool searched) {
  const Entry entry{obstacle.empty() ? 2 : static_cast<int>(searched), obstacle};
  Entry& known = entries_.try_emplace(asked_as, entry).first->second;
  if (entry.weight > known.weight) known = entry;
}

std::vector<std::string> ObstacleLog::Lines() const {
  std::vector<std::string> lines;
  for (const auto& [asked_as, entry] : entries_) {
    if (!entry.obstacle.empty()) lines.push_back(absl::StrCat(asked_as, ": ", entry.obstacle));
  }
  return lines;
}

}  // namespace slicesim
