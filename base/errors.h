// Errors that a user can cause. Each has a cause and a fix. Most code sees no files, so it "blames"
// the scenario key that is at fault, and Locate() later turns that key into file:line.
#pragma once

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace slicesim {

// A check failed: exit code 1.
absl::Status CheckFailed(absl::string_view cause, absl::string_view fix);

// Bad input or usage: exit code 2.
absl::Status BadInput(absl::string_view cause, absl::string_view fix);

// The same, blaming a key such as "workload.ops[2].size".
absl::Status BadKey(absl::string_view key, absl::string_view cause, absl::string_view fix);

// The simulated run can never end: exit code 3.
absl::Status CannotFinish(absl::string_view cause, absl::string_view fix);

// The key that an error blames; empty if none.
std::string BlamedKey(const absl::Status& status);

// Returns the error, blaming `key`.
absl::Status Blame(absl::string_view key, absl::Status status);

// Returns the error with "place: " in front, blaming no key.
absl::Status AtPlace(absl::string_view place, const absl::Status& status);

// 0 to 3, or 4 for any other failure.
int ExitCode(const absl::Status& status);

}  // namespace slicesim

#define RETURN_IF_ERROR(expression)                           \
  do {                                                        \
    if (absl::Status failure = (expression); !failure.ok()) { \
      return failure;                                         \
    }                                                         \
  } while (false)

#define SLICESIM_PASTE(a, b) a##b
#define SLICESIM_UNIQUE(line) SLICESIM_PASTE(status_or_, line)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define ASSIGN_OR_RETURN(target, ...)                                             \
  auto SLICESIM_UNIQUE(__LINE__) = (__VA_ARGS__);                                 \
  if (!SLICESIM_UNIQUE(__LINE__).ok()) return SLICESIM_UNIQUE(__LINE__).status(); \
  target = *std::move(SLICESIM_UNIQUE(__LINE__))
// NOLINTEND(bugprone-macro-parentheses)
