#include "sim/maxtext/shell/conditions.h"

#include <fnmatch.h>

#include <cstdint>
#include <vector>

#include "absl/strings/numbers.h"
#include "sim/maxtext/shell/unknown.h"

namespace slicesim::shell {
namespace {

Truth Known(bool holds) { return holds ? Truth::kYes : Truth::kNo; }

Truth Compare(const std::string& a, const std::string& sign, const std::string& b) {
  if (sign == "=" || sign == "==") return Matches(a, b);
  if (sign == "!=") return Not(Matches(a, b));
  int64_t x = 0;
  int64_t y = 0;
  if (!absl::SimpleAtoi(a, &x) || !absl::SimpleAtoi(b, &y)) return Truth::kMaybe;
  if (sign == "-eq" || sign == "-ne") return Known((x == y) == (sign == "-eq"));
  if (sign == "-lt" || sign == "-ge") return Known((x < y) == (sign == "-lt"));
  if (sign == "-gt" || sign == "-le") return Known((x > y) == (sign == "-gt"));
  return Truth::kMaybe;
}

}  // namespace

bool IsTest(const std::string& command) {
  return command == "test" || command == "[" || command == "[[";
}

Truth Test(std::span<const std::string> words) {
  std::vector<std::string> terms;
  for (const std::string& word : words.subspan(1)) terms.push_back(WithoutUnset(word));
  if (words[0] != "test") {
    if (terms.empty() || !terms.back().starts_with("]")) return Truth::kMaybe;
    terms.pop_back();
  }
  if (terms.empty() || std::ranges::any_of(terms, HasUnknown)) return Truth::kMaybe;
  if (terms.size() == 3) return Compare(terms[0], terms[1], terms[2]);
  if (terms.size() > 2 || (terms[0] != "-z" && terms[0] != "-n")) return Truth::kMaybe;
  return Known((terms.size() == 1 || terms[1].empty()) == (terms[0] == "-z"));
}

Truth Matches(const std::string& word, const std::string& pattern) {
  const std::string text = WithoutUnset(word);
  if (HasUnknown(text) || HasUnknown(pattern)) return Truth::kMaybe;
  return Known(fnmatch(pattern.c_str(), text.c_str(), 0) == 0);
}

}  // namespace slicesim::shell
