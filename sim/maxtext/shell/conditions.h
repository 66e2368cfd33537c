// What can be told of a script's conditions without running anything.
#pragma once

#include <algorithm>
#include <span>
#include <string>

namespace slicesim::shell {

enum class Truth { kNo, kMaybe, kYes };

inline Truth Both(Truth a, Truth b) { return std::min(a, b); }
inline Truth Either(Truth a, Truth b) { return std::max(a, b); }
inline Truth Not(Truth a) {
  return a == Truth::kMaybe ? a : a == Truth::kNo ? Truth::kYes : Truth::kNo;
}

bool IsTest(const std::string& command);

// The outcome of `test`, `[` or `[[`, with its arguments. Only comparisons are decided.
Truth Test(std::span<const std::string> words);

// Whether a word matches a pattern of `case`.
Truth Matches(const std::string& word, const std::string& pattern);

}  // namespace slicesim::shell
