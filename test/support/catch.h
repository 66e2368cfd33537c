// Catch2, and the checks that all tests share. Tests run in the repository's root.
#pragma once

#include <string>
#include <utility>

#include "absl/status/statusor.h"

// Tests use the names of Catch2 2, which Debian 12 has. Debian 13 has Catch2 3.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
inline auto Contains(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }
#else
#include <catch2/catch.hpp>
using Catch::Matchers::Contains;
#endif

namespace slicesim {

// Equal to nine digits.
inline Approx Near(double expected) { return Approx(expected).epsilon(1e-9).margin(1e-15); }

// The value; fails the test, showing the error, if there is none.
template <typename T>
T Ok(absl::StatusOr<T> result) {
  if (!result.ok()) FAIL(result.status().message());
  return *std::move(result);
}

// The message; fails the test if there is no error.
inline std::string ErrorOf(const absl::Status& status) {
  REQUIRE_FALSE(status.ok());
  return std::string(status.message());
}

template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return ErrorOf(result.status());
}

}  // namespace slicesim
