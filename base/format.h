// Figures for people, to three significant digits.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "base/units.h"

namespace slicesim {

std::string Format(Seconds time);         // "7.55 ms"
std::string Format(Bytes size);           // "1 GiB"; "512 MB" if that is exact
std::string Format(BytesPerSecond rate);  // "142 GB/s"
std::string Format(FlopsPerSecond rate);  // "29.4 PFLOP/s"
std::string Format(Watts power);          // "10.9 kW"
std::string Format(Joules energy);        // "25.8 kJ"; from 1 kWh on, "3.2 MWh"

// Always in GiB, for sizes that are compared with each other: "0.5 GiB".
std::string FormatGibibytes(Bytes size);

std::string FormatNumber(double number);  // "0.125", "12.3", "18,432"
std::string FormatPercent(double share);  // 0.534 is "53.4%"
std::string FormatUsd(double usd);        // "$4.20", "$18,432"
std::string FormatCount(double count);    // "512", "4.19M", "300B", "2T"

// "1 chip", "6,144 chips".
std::string Count(double count, absl::string_view noun);

// The shortest text that reads back as the same double.
std::string FormatExactly(double number);

// The nearest number of that many significant digits.
double RoundToDigits(double number, int digits);

}  // namespace slicesim
