#include "base/path_pattern.h"

#include <unicode/regex.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace slicesim {

struct PathPattern::Matcher {
  // Python spells a named group with a P.
  explicit Matcher(const std::string& expression)
      : regex(icu::UnicodeString::fromUTF8(absl::StrReplaceAll(expression, {{"(?P<", "(?<"}})), 0,
              error) {
    regex.setMatchCallback(GoesOn, this, error);
  }

  // ICU asks after every 10,000 steps of one match, which a sensible pattern seldom reaches.
  static UBool GoesOn(const void* self, int32_t /*steps*/) {
    return static_cast<UBool>(--static_cast<const Matcher*>(self)->askings_left > 0);
  }

  UErrorCode error = U_ZERO_ERROR;
  mutable int askings_left = 2000;
  icu::UnicodeString path;  // `regex` refers to it.
  icu::RegexMatcher regex;
};

PathPattern::PathPattern(const std::string& expression)
    : matcher_(std::make_unique<Matcher>(expression)) {}

PathPattern::~PathPattern() = default;

bool PathPattern::Matches(const std::string& path) {
  if (!status().ok()) return false;
  matcher_->path = icu::UnicodeString::fromUTF8(path);
  return matcher_->regex.reset(matcher_->path).matches(matcher_->error) != 0;
}

absl::Status PathPattern::status() const {
  const UErrorCode error = matcher_->error;
  if (U_SUCCESS(error) != 0) return absl::OkStatus();
  if (error == U_REGEX_STOPPED_BY_CALLER || error == U_REGEX_STACK_OVERFLOW)
    return absl::InvalidArgumentError("takes too long to match");
  return absl::InvalidArgumentError(
      absl::StrCat("is no regular expression in ICU's syntax (", u_errorName(error), ")"));
}

}  // namespace slicesim
