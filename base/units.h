// Units are types. "GiB" and "us" exist only in the parser and in reports.
#pragma once

#include <compare>
#include <limits>

namespace slicesim {

template <typename Tag>
class Quantity {
 public:
  constexpr Quantity() = default;
  constexpr explicit Quantity(double value) : value_(value) {}

  static constexpr Quantity Infinite() { return Quantity(std::numeric_limits<double>::infinity()); }

  constexpr double value() const { return value_; }

  constexpr auto operator<=>(const Quantity&) const = default;
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }

  friend constexpr Quantity operator+(Quantity a, Quantity b) {
    return Quantity(a.value_ + b.value_);
  }
  friend constexpr Quantity operator-(Quantity a, Quantity b) {
    return Quantity(a.value_ - b.value_);
  }
  friend constexpr Quantity operator*(Quantity a, double b) { return Quantity(a.value_ * b); }
  friend constexpr Quantity operator*(double a, Quantity b) { return b * a; }
  friend constexpr Quantity operator/(Quantity a, double b) { return Quantity(a.value_ / b); }
  friend constexpr double operator/(Quantity a, Quantity b) { return a.value_ / b.value_; }

 private:
  double value_ = 0;
};

template <typename Tag>
struct PerSecond;

using Seconds = Quantity<struct SecondsTag>;
using Bytes = Quantity<struct BytesTag>;
using Flops = Quantity<struct FlopsTag>;
using Joules = Quantity<struct JoulesTag>;
using Watts = Quantity<PerSecond<JoulesTag>>;
using BytesPerSecond = Quantity<PerSecond<BytesTag>>;  // One direction.
using FlopsPerSecond = Quantity<PerSecond<FlopsTag>>;

template <typename Tag>
constexpr Seconds operator/(Quantity<Tag> amount, Quantity<PerSecond<Tag>> rate) {
  return Seconds(amount.value() / rate.value());
}

constexpr Joules operator*(Watts power, Seconds time) {
  return Joules(power.value() * time.value());
}

constexpr BytesPerSecond operator/(Bytes size, Seconds time) {
  return BytesPerSecond(size.value() / time.value());
}

constexpr FlopsPerSecond operator/(Flops work, Seconds time) {
  return FlopsPerSecond(work.value() / time.value());
}

}  // namespace slicesim
