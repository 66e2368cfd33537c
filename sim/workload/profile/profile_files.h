// From a path to a capture: which files it stands for, and which reader each needs.
#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "base/limits.h"
#include "sim/workload/profile/capture.h"

namespace slicesim::profile {

// On one file.
struct Limits {
  int64_t bytes = kMaxProfileBytes;    // Once unpacked.
  int64_t events = kMaxProfileEvents;  // Held at once.
};

// Whether its name ends as those of XProf's files do.
bool HasProfileName(const std::filesystem::path& path);

// A file stands for itself. A folder stands for the newest capture below it, with one file for each
// host: the .xplane.pb where there is one, since it holds more.
absl::StatusOr<std::vector<std::filesystem::path>> FilesOfProfile(
    const std::filesystem::path& path);

// Adds one file to the capture's last host. Its first bytes tell its format, and whether it is
// gzipped.
absl::Status ReadProfileBytes(std::istream& file, Capture& capture, const Limits& limits = {});

// Has at least one TPU. A process reads unchanged files once, since a sweep asks for them again
// with every variant.
absl::StatusOr<std::shared_ptr<const Capture>> LoadCapture(const std::filesystem::path& path);

}  // namespace slicesim::profile
