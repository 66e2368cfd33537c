// What every fuzzer demands, beyond the sanitizers' silence.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"

namespace slicesim {

inline void Demand(bool holds, absl::string_view promise) {
  if (holds) return;
  std::cerr << "broken: " << promise << "\n";
  std::abort();
}

// Whether it succeeded. A failure must be bad input, and say how to fix it.
inline bool Accepted(const absl::Status& status) {
  Demand(status.ok() ||
             (absl::IsInvalidArgument(status) && absl::StrContains(status.message(), "to fix: ")),
         status.message());
  return status.ok();
}

void Fuzz(absl::string_view input);

}  // namespace slicesim

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  slicesim::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
