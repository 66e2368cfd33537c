#include "base/quantity_parser.h"

#include <cmath>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "base/limits.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

// A kind of quantity, such as a size or a time, and the units that it takes.
struct Dimension {
  const char* noun;
  const char* examples;
  // The size of a unit in base units; nothing if the unit is of another dimension.
  std::optional<double> (*scale)(absl::string_view unit);
};

// The factor of a prefix: "", "k", "Ki", "M", ..., in any letter case.
std::optional<double> PrefixScale(absl::string_view prefix) {
  if (prefix.empty()) return 1;
  const size_t power = absl::string_view("kmgtpe").find(absl::ascii_tolower(prefix[0]));
  const bool binary = absl::EqualsIgnoreCase(prefix.substr(1), "i");
  if (power == absl::string_view::npos || (prefix.size() > 1 && !binary)) return std::nullopt;
  return std::pow(binary ? 1024 : 1000, power + 1);
}

std::optional<double> SizeScale(absl::string_view unit) {
  if (unit.empty()) return 1;
  for (const absl::string_view bytes : {"bytes", "byte", "b"}) {
    if (absl::EndsWithIgnoreCase(unit, bytes)) {
      return PrefixScale(unit.substr(0, unit.size() - bytes.size()));
    }
  }
  return std::nullopt;
}

// The size of a unit of rate. A small "b" means bits, and a capital one bytes.
std::optional<double> RateScale(absl::string_view unit) {
  if (!absl::EndsWithIgnoreCase(unit, "/s") && !absl::EndsWithIgnoreCase(unit, "ps")) {
    return std::nullopt;
  }
  unit.remove_suffix(2);
  for (const absl::string_view bits : {"bits", "bit", "Bits", "Bit", "b"}) {
    if (absl::ConsumeSuffix(&unit, bits)) {
      const std::optional<double> scale = PrefixScale(unit);
      return scale ? std::optional(*scale / 8) : std::nullopt;
    }
  }
  return unit.empty() ? std::nullopt : SizeScale(unit);
}

std::optional<double> TimeScale(absl::string_view unit) {
  static constexpr std::pair<const char*, double> kUnits[] = {
      {"ns", 1e-9}, {"us", 1e-6}, {"\u00b5s", 1e-6}, {"\u03bcs", 1e-6}, {"ms", 1e-3},
      {"s", 1},     {"min", 60},  {"h", 3600},       {"d", 86400}};
  for (const auto& [name, scale] : kUnits) {
    if (absl::EqualsIgnoreCase(unit, name)) return scale;
  }
  return std::nullopt;
}

std::optional<double> PowerScale(absl::string_view unit) {
  if (absl::EqualsIgnoreCase(unit, "kW")) return 1000;
  return absl::EqualsIgnoreCase(unit, "W") ? std::optional(1.0) : std::nullopt;
}

std::optional<double> CountScale(absl::string_view unit) {
  if (unit.empty()) return 1;
  const size_t power = absl::string_view("kmbt").find(absl::ascii_tolower(unit[0]));
  if (unit.size() > 1 || power == absl::string_view::npos) return std::nullopt;
  return std::pow(1000, power + 1);
}

std::optional<double> NoScale(absl::string_view unit) {
  return unit.empty() ? std::optional(1.0) : std::nullopt;
}

absl::StatusOr<double> ParseIn(const Dimension& dimension, absl::string_view text) {
  const auto refuse = [&](absl::string_view cause, absl::string_view fix) {
    return BadInput(absl::StrCat(Quoted(text), " ", cause), fix);
  };
  const std::string like = absl::StrCat("write it like ", dimension.examples);
  // Word processors put no-break spaces before units.
  const std::string plain =
      absl::StrReplaceAll(text, {{"_", ""}, {"\u00a0", " "}, {"\u202f", " "}});
  const absl::string_view digits = absl::StripPrefix(absl::StripAsciiWhitespace(plain), "+");
  double number = 0;
  const auto [end, error] = absl::from_chars(digits.begin(), digits.end(), number);
  if (error == std::errc::invalid_argument || std::isnan(number)) {
    return refuse(absl::StrCat("is not a ", dimension.noun), like);
  }
  const absl::string_view unit = absl::StripAsciiWhitespace(digits.substr(end - digits.begin()));
  if (absl::StartsWith(unit, ",")) {
    return refuse("has a comma, which could mark decimals or thousands", "write 1.5 or 1_500");
  }
  if (number == 0 && unit.empty()) return 0;
  const std::optional<double> scale = dimension.scale(unit);
  if (!scale && unit.empty()) return refuse("has no unit", like);
  if (!scale) return refuse(absl::StrCat("is not a ", dimension.noun), like);
  const double value = number * *scale;
  if (std::abs(value) > kMaxMagnitude || (value != 0 && std::abs(value) < 1 / kMaxMagnitude)) {
    return refuse("is past the limit of 1e-30 to 1e30", "check its exponent");
  }
  return value + 0.0;  // Turns -0 into 0.
}

}  // namespace

absl::StatusOr<double> ParseNumber(absl::string_view text) {
  return ParseIn({"plain number", "4, 1.5, 1_000 or 1e9", NoScale}, text);
}

absl::StatusOr<int64_t> ParseInteger(absl::string_view text) {
  ASSIGN_OR_RETURN(const double number, ParseNumber(text));
  if (number != std::floor(number)) {
    return BadInput(absl::StrCat(Quoted(text), " is not a whole number"), "round it");
  }
  if (std::abs(number) > 0x1p53) {
    return BadInput(absl::StrCat(Quoted(text), " is past the limit of 2^53"),
                    "use a smaller number");
  }
  return static_cast<int64_t>(number);
}

absl::StatusOr<double> ParseCount(absl::string_view text) {
  return ParseIn({"count", "2T, 300B, 50M, 8K or 1e11", CountScale}, text);
}

absl::StatusOr<Bytes> ParseBytes(absl::string_view text) {
  ASSIGN_OR_RETURN(const double value, ParseIn({"size", "4096, 64MiB or 1.5GB", SizeScale}, text));
  return Bytes(value);
}

absl::StatusOr<Seconds> ParseSeconds(absl::string_view text) {
  ASSIGN_OR_RETURN(const double value,
                   ParseIn({"time", "20ms, in ns, us, ms, s, min, h or d", TimeScale}, text));
  return Seconds(value);
}

absl::StatusOr<BytesPerSecond> ParseRate(absl::string_view text) {
  ASSIGN_OR_RETURN(const double value,
                   ParseIn({"rate", "100GB/s (bytes) or 800Gbps (bits)", RateScale}, text));
  return BytesPerSecond(value);
}

absl::StatusOr<Watts> ParsePower(absl::string_view text) {
  ASSIGN_OR_RETURN(const double value, ParseIn({"power", "170W or 0.6kW", PowerScale}, text));
  return Watts(value);
}

}  // namespace slicesim
