#include "sim/workload/hlo/kernel_times.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "proto/scenario.pb.h"

namespace slicesim::hlo {
namespace {

std::string KernelTimeKey(size_t index) {
  return absl::StrCat("workload.hlo.kernel_times[", index, "]");
}

bool IsStemOf(absl::string_view stem, absl::string_view name) {
  return absl::ConsumePrefix(&name, stem) && (name.empty() || name[0] == '.' || name[0] == '_');
}

// Without the numbers that tell their instances apart.
std::vector<std::string> OpaqueKernelNames(const Module& module) {
  std::set<std::string> names;
  for (const Computation& computation : module.computations) {
    for (const Instruction& kernel : computation.instructions) {
      if (kernel.role == Role::kOpaque) names.emplace(kernel.name.substr(0, kernel.name.find('.')));
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace

absl::StatusOr<KernelTimes> KernelTimes::Read(const proto::Hlo& spec) {
  KernelTimes times;
  for (const proto::Hlo::KernelTime& given : spec.kernel_times()) {
    const std::string key = KernelTimeKey(times.entries_.size());
    const std::string name(absl::StripPrefix(given.name(), "%"));
    if (name.empty() || !given.has_time()) {
      return BadKey(key, absl::StrCat(key, " needs a name and a time"),
                    "write one such as {name: splash_mha_fwd, time: 1.2ms}");
    }
    if (std::ranges::find(times.entries_, name, &Entry::name) != times.entries_.end())
      return BadKey(key, absl::StrCat(key, " repeats the name ", Quoted(name)), "keep one of them");
    times.entries_.push_back({name, Seconds(given.time())});
  }
  return times;
}

std::optional<Seconds> KernelTimes::Of(const Instruction& kernel) {
  Entry* longest = nullptr;
  for (Entry& entry : entries_) {
    if (IsStemOf(entry.name, kernel.name) &&
        (longest == nullptr || entry.name.size() > longest->name.size())) {
      longest = &entry;
    }
  }
  if (longest == nullptr) return std::nullopt;
  longest->used = true;
  return longest->time;
}

absl::Status KernelTimes::CheckAllUsed(const Module& module) const {
  const auto unused = std::ranges::find(entries_, false, &Entry::used);
  if (unused == entries_.end()) return absl::OkStatus();
  const std::string key = KernelTimeKey(unused - entries_.begin());
  const std::vector<std::string> names = OpaqueKernelNames(module);
  return BadKey(key,
                absl::StrCat(key, ": ", Quoted(unused->name), " names no kernel of ", module.file),
                names.empty() ? "give the name of a compute op, as the report prints it"
                              : SuggestFrom(unused->name, names));
}

}  // namespace slicesim::hlo
