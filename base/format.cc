#include "base/format.h"

#include <charconv>
#include <cmath>
#include <initializer_list>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace slicesim {
namespace {

// The number with the first of `units` in which it stays below `base`. Each unit is `base` times
// the one before.
std::string InUnits(double value, double base, std::initializer_list<const char*> units) {
  const char* const* unit = units.begin();
  for (; unit + 1 != units.end() && std::abs(value) >= base - 0.5; ++unit) value /= base;
  return absl::StrCat(FormatNumber(value), " ", *unit);
}

}  // namespace

std::string Format(Seconds time) {
  const double seconds = time.value();
  if (seconds == 0) return "0 s";
  if (seconds >= 2 * 86400) return absl::StrCat(FormatNumber(seconds / 86400), " d");
  if (seconds >= 2 * 3600) return absl::StrCat(FormatNumber(seconds / 3600), " h");
  if (seconds >= 600) return absl::StrCat(FormatNumber(seconds / 60), " min");
  return InUnits(seconds * 1e9, 1000, {"ns", "us", "ms", "s"});
}

std::string Format(Bytes size) {
  if (std::fmod(size.value(), 1000) == 0) {
    return InUnits(size.value(), 1000, {"B", "kB", "MB", "GB", "TB", "PB"});
  }
  return InUnits(size.value(), 1024, {"B", "KiB", "MiB", "GiB", "TiB", "PiB"});
}

std::string Format(BytesPerSecond rate) {
  return InUnits(rate.value(), 1000, {"B/s", "kB/s", "MB/s", "GB/s", "TB/s", "PB/s"});
}

std::string Format(FlopsPerSecond rate) {
  return InUnits(rate.value() / 1e9, 1000, {"GFLOP/s", "TFLOP/s", "PFLOP/s", "EFLOP/s"});
}

std::string Format(Watts power) { return InUnits(power.value(), 1000, {"W", "kW", "MW"}); }

std::string Format(Joules energy) {
  constexpr Joules kKilowattHour(3.6e6);
  if (energy < kKilowattHour) return InUnits(energy.value(), 1000, {"J", "kJ", "MJ"});
  return InUnits(energy / kKilowattHour, 1000, {"kWh", "MWh", "GWh"});
}

std::string FormatGibibytes(Bytes size) { return FormatNumber(size.value() / (1 << 30)) + " GiB"; }

std::string FormatNumber(double number) {
  if (std::abs(number) < 999.5 || !(std::abs(number) < 1e15))
    return absl::StrFormat("%.3g", number);
  std::string text = absl::StrFormat("%.0f", std::abs(number));
  for (int comma = static_cast<int>(text.size()) - 3; comma > 0; comma -= 3)
    text.insert(comma, ",");
  return number < 0 ? "-" + text : text;
}

std::string FormatPercent(double share) { return absl::StrFormat("%.1f%%", share * 100); }

std::string FormatUsd(double usd) {
  return usd < 999.5 ? absl::StrFormat("$%.2f", usd) : "$" + FormatNumber(usd);
}

std::string FormatCount(double count) {
  if (count < 1e6) return FormatNumber(count);
  return absl::StrReplaceAll(InUnits(count / 1e6, 1000, {"M", "B", "T"}), {{" ", ""}});
}

std::string Count(double count, absl::string_view noun) {
  return absl::StrCat(FormatNumber(count), " ", noun, count == 1 ? "" : "s");
}

std::string FormatExactly(double number) {
  char text[32];
  return {text, std::to_chars(std::begin(text), std::end(text), number).ptr};
}

double RoundToDigits(double number, int digits) {
  return std::stod(absl::StrFormat("%.*g", digits, number));
}

}  // namespace slicesim
