#include "sim/workload/profile/xprof_names.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"

namespace slicesim::profile {

std::optional<int> TpuOrdinal(absl::string_view plane) {
  // A trace may put the host's name before it, and " (pid 3)" after it.
  constexpr absl::string_view kPrefix = "/device:TPU:";
  const size_t start = plane.find(kPrefix);
  if (start == absl::string_view::npos) return std::nullopt;
  plane.remove_prefix(start + kPrefix.size());
  int ordinal = 0;
  if (!absl::SimpleAtoi(plane.substr(0, plane.find(" (pid")), &ordinal)) return std::nullopt;
  return ordinal;
}

void NoteOtherDevice(absl::string_view plane, Capture& capture) {
  capture.has_gpu |= absl::StrContains(plane, "/device:GPU:");
  capture.has_sparse_cores |= absl::StrContains(plane, "SparseCore");
}

bool IsCompilation(absl::string_view event) {
  return absl::StrContains(event, "backend_compile") ||
         absl::EndsWith(event, "TpuCompiler::Compile");
}

absl::string_view GenerationOf(absl::string_view device_type) {
  constexpr std::pair<const char*, const char*> kGenerations[] = {
      {"TPU v2", "v2"},   {"TPU v3", "v3"},     {"TPU v4", "v4"},   {"TPU v5 Lite", "v5e"},
      {"TPU v5e", "v5e"}, {"TPU v5", "v5p"},    {"TPU v5p", "v5p"}, {"TPU v6 Lite", "v6e"},
      {"TPU v6e", "v6e"}, {"TPU v7x", "tpu7x"}, {"TPU7x", "tpu7x"}};
  for (const auto& [type, generation] : kGenerations) {
    if (absl::EqualsIgnoreCase(device_type, type)) return generation;
  }
  return "";
}

absl::string_view WithoutProgramId(absl::string_view module) {
  return module.substr(0, module.rfind('('));
}

absl::Status TooManyEvents(int64_t limit) {
  return BadInput(absl::StrCat("the profile is past the limit of ", Count(limit, "event")),
                  "capture fewer steps; three are enough");
}

}  // namespace slicesim::profile
