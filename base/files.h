// Whole files in and out. "-" is standard input or output.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace slicesim {

// The file's bytes. One that is missing, unreadable or longer than `max_bytes` is bad input.
absl::StatusOr<std::string> ReadFile(const std::string& path, int64_t max_bytes);

// A text file, however it was saved, as UTF-8 with "\n" line ends: see DecodeText. A binary file is
// bad input too. Read everything that users write through this.
absl::StatusOr<std::string> ReadTextFile(const std::string& path, int64_t max_bytes);

// Replaces a regular file atomically: after a failure or a crash, the earlier file is whole.
// Devices and pipes are written in place.
absl::Status WriteFile(const std::string& path, absl::string_view contents);

// Writes all of `contents` to an open descriptor; `name` is for the error.
absl::Status WriteAll(int descriptor, absl::string_view contents, absl::string_view name);

// The error for a write to `path` that has just failed, from errno.
absl::Status WriteFailure(absl::string_view path);

}  // namespace slicesim
