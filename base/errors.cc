#include "base/errors.h"

#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace slicesim {
namespace {

constexpr char kKeyPayload[] = "slicesim/key";

std::string WithFix(absl::string_view cause, absl::string_view fix) {
  return absl::StrCat(cause, "\n  to fix: ", fix);
}

// Word processors put these in, and in a message they look like what was meant.
constexpr std::pair<const char*, const char*> kLookalikes[] = {
    {"\u200b", "a zero-width space (U+200B)"}, {"\ufeff", "a byte order mark (U+FEFF)"},
    {"\u2011", "a no-break hyphen (U+2011)"},  {"\u2013", "an en dash (U+2013)"},
    {"\u2014", "an em dash (U+2014)"},         {"\u2212", "a minus sign (U+2212)"},
    {"\u2018", "a curly quote (U+2018)"},      {"\u201c", "a curly quote (U+201C)"},
    {"\uff0c", "a full-width comma (U+FF0C)"}, {"\u00a0", "a no-break space (U+00A0)"}};

// Of the first text that the cause quotes.
std::string NoteOnLookalike(absl::string_view cause) {
  const size_t start = cause.find('"');
  if (start == absl::string_view::npos) return "";
  const absl::string_view quoted = cause.substr(start, cause.find('"', start + 1) - start);
  for (const auto& [character, name] : kLookalikes) {
    if (absl::StrContains(quoted, character)) return absl::StrCat("; it has ", name);
  }
  return "";
}

}  // namespace

absl::Status CheckFailed(absl::string_view cause, absl::string_view fix) {
  return absl::FailedPreconditionError(WithFix(cause, fix));
}

absl::Status BadInput(absl::string_view cause, absl::string_view fix) {
  return absl::InvalidArgumentError(WithFix(absl::StrCat(cause, NoteOnLookalike(cause)), fix));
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
