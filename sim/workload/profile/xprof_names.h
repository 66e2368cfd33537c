// The names that XProf gives to planes, lines and events, in both of its formats.
#pragma once

#include <optional>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "sim/workload/profile/capture.h"

namespace slicesim::profile {

inline constexpr char kModulesLine[] = "XLA Modules";
inline constexpr char kOpsLine[] = "XLA Ops";

// The n of "/device:TPU:n"; nothing for every other plane, a SparseCore's too.
std::optional<int> TpuOrdinal(absl::string_view plane);

// Records that the profile has a GPU or a SparseCore, if the plane is one.
void NoteOtherDevice(absl::string_view plane, Capture& capture);

// Whether a host's event is XLA compiling a program.
bool IsCompilation(absl::string_view event);

// The catalogue's "v6e" for "TPU v6 Lite"; empty for an unknown type.
absl::string_view GenerationOf(absl::string_view device_type);

// "jit_step" for "jit_step(1234)".
absl::string_view WithoutProgramId(absl::string_view module);

absl::Status TooManyEvents(int64_t limit);

}  // namespace slicesim::profile
