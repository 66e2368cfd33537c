#include "sim/maxtext/shell/arithmetic.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "sim/maxtext/shell/expander.h"

namespace slicesim::shell {
namespace {

// It works in doubles, with NaN for a failure.
class Calculator {
 public:
  Calculator(absl::string_view text, const ValueOfName& value_of)
      : rest_(text), value_of_(value_of) {}

  double Whole() {
    const double sum = Sum();
    return Take("") && rest_.empty() ? sum : NAN;
  }

 private:
  bool Take(absl::string_view sign) {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    return absl::ConsumePrefix(&rest_, sign);
  }

  double Sum() {
    double sum = Product();
    for (bool plus = Take("+"); plus || Take("-"); plus = Take("+"))
      sum += plus ? Product() : -Product();
    return sum;
  }

  double Product() {
    double product = Factor();
    while (true) {
      if (Take("*")) {
        product *= Factor();
      } else if (Take("/")) {
        product = std::trunc(product / Factor());
      } else if (Take("%")) {
        product = std::fmod(product, Factor());
      } else {
        return product;
      }
    }
  }

  double Factor() {
    if (Take("-")) return -Factor();
    if (Take("(")) {
      const double inner = Sum();
      return Take(")") ? inner : NAN;
    }
    const auto in_word = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
    std::string word(rest_.begin(), std::ranges::find_if_not(rest_, in_word));
    rest_.remove_prefix(word.size());
    if (!word.empty() && !absl::ascii_isdigit(word[0])) word = value_of_(word);
    const bool octal = word.size() > 1 && word[0] == '0';
    int64_t number = 0;
    return !octal && absl::SimpleAtoi(word, &number) ? static_cast<double>(number) : NAN;
  }

  absl::string_view rest_;
  const ValueOfName& value_of_;
};

// Whether the name between the two texts is changed.
bool IsAssigned(absl::string_view before, absl::string_view after) {
  before = absl::StripTrailingAsciiWhitespace(before);
  after = absl::StripLeadingAsciiWhitespace(after);
  const auto follows = [&](const char* sign) { return absl::StartsWith(after, sign); };
  return absl::EndsWith(before, "++") || absl::EndsWith(before, "--") ||
         (follows("=") && !follows("==")) ||
         std::ranges::any_of(
             std::array{"++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="},
             follows);
}

}  // namespace

std::vector<std::string> AssignedIn(absl::string_view expression) {
  std::vector<std::string> names;
  for (size_t start = 0; start < expression.size(); ++start) {
    const size_t length = NameLength(expression.substr(start));
    if (length == 0) continue;
    if (IsAssigned(expression.substr(0, start), expression.substr(start + length)))
      names.emplace_back(expression.substr(start, length));
    start += length;
  }
  return names;
}

std::optional<int64_t> Calculate(absl::string_view expression, const ValueOfName& value_of) {
  constexpr size_t kLongestExpression = 500;  // It bounds the recursion.
  constexpr double kLargestExact = 0x1p53;
  if (expression.size() > kLongestExpression) return std::nullopt;
  const double result = Calculator(expression, value_of).Whole();
  if (std::abs(result) < kLargestExact) return static_cast<int64_t>(result);
  return std::nullopt;
}

}  // namespace slicesim::shell
