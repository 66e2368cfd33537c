#include "sim/workload/serve/trace_numbers.h"

#include <cmath>
#include <string>

#include "absl/strings/numbers.h"
#include "base/limits.h"

namespace slicesim {
namespace {

// As "12,345,678" is, but neither "0,125" nor "1234,567".
bool IsGroupedInThrees(absl::string_view whole, char mark) {
  for (size_t i = 0; i < whole.size(); ++i) {
    if ((whole[i] == mark) != ((whole.size() - i) % 4 == 0)) return false;
  }
  return !whole.empty() && whole[0] >= '1' && whole[0] <= '9';
}

}  // namespace

std::optional<double> NumberInCell(absl::string_view cell, char decimal, char thousands) {
  const absl::string_view whole = cell.substr(0, cell.find(decimal));
  const absl::string_view fraction = cell.substr(whole.size());
  std::string plain(whole);
  if (IsGroupedInThrees(whole, thousands)) std::erase(plain, thousands);
  if (plain.find('.') != std::string::npos) return std::nullopt;
  if (!fraction.empty()) plain.append(".").append(fraction.begin() + 1, fraction.end());
  double number = 0;
  if (!absl::SimpleAtod(plain, &number) || !(std::abs(number) <= kMaxMagnitude))
    return std::nullopt;
  return number;
}

}  // namespace slicesim
