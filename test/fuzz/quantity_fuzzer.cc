// Reads any text as each kind of number and quantity.
#include <cmath>

#include "base/format.h"
#include "base/limits.h"
#include "base/quantity_parser.h"
#include "test/fuzz/fuzzer.h"

namespace slicesim {
namespace {

void CheckMagnitude(double number) {
  const double magnitude = std::abs(number);
  Demand(magnitude == 0 || (magnitude <= kMaxMagnitude && magnitude >= 0.99 / kMaxMagnitude),
         "a result is within the limit");
}

template <typename Tag>
void CheckQuantity(const absl::StatusOr<Quantity<Tag>>& quantity) {
  if (Accepted(quantity.status())) CheckMagnitude(quantity->value());
}

}  // namespace

void Fuzz(absl::string_view input) {
  CheckQuantity(ParseBytes(input));
  CheckQuantity(ParseSeconds(input));
  CheckQuantity(ParseRate(input));
  const absl::StatusOr<double> number = ParseNumber(input);
  if (Accepted(number.status())) {
    CheckMagnitude(*number);
    Demand(ParseNumber(FormatExactly(*number)) == number, "a printed number reads back");
  }
  const absl::StatusOr<int64_t> integer = ParseInteger(input);
  if (Accepted(integer.status()))
    Demand(number.ok() && *number == *integer, "an integer is a number");
}

}  // namespace slicesim
