#include "base/errors.h"

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace slicesim {
namespace {

constexpr char kKeyPayload[] = "slicesim/key";

std::string WithFix(absl::string_view cause, absl::string_view fix) {
  return absl::StrCat(cause, "\n  to fix: ", fix);
}

}  // namespace

absl::Status CheckFailed(absl::string_view cause, absl::string_view fix) {
  return absl::FailedPreconditionError(WithFix(cause, fix));
}

absl::Status BadInput(absl::string_view cause, absl::string_view fix) {
  return absl::InvalidArgumentError(WithFix(cause, fix));
}

absl::Status BadKey(absl::string_view key, absl::string_view cause, absl::string_view fix) {
  return Blame(key, BadInput(cause, fix));
}

absl::Status CannotFinish(absl::string_view cause, absl::string_view fix) {
  return absl::AbortedError(WithFix(cause, fix));
}

std::string BlamedKey(const absl::Status& status) {
  return std::string(status.GetPayload(kKeyPayload).value_or(absl::Cord()));
}

absl::Status Blame(absl::string_view key, absl::Status status) {
  status.SetPayload(kKeyPayload, absl::Cord(key));
  return status;
}

absl::Status AtPlace(absl::string_view place, const absl::Status& status) {
  return {status.code(), absl::StrCat(place, ": ", status.message())};
}

int ExitCode(const absl::Status& status) {
  if (status.ok()) return 0;
  if (absl::IsFailedPrecondition(status)) return 1;
  if (absl::IsInvalidArgument(status)) return 2;
  return absl::IsAborted(status) ? 3 : 4;
}

}  // namespace slicesim
