// Works out which commands a shell script would start, and runs none of them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace slicesim::shell {

using Environment = std::map<std::string, std::string>;

// Any text in it may have the markers of unknown.h.
struct Invocation {
  std::vector<std::string> words;  // At least one. Of a bare assignment, just "name=".
  std::string document;            // Its here-document.
  Environment environment;
  int line;
  std::vector<std::string> outputs;  // The files to which it is redirected.
};

struct Script {
  absl::string_view text;
  std::string name;  // For errors.
  int first_line = 1;
  Environment environment;
};

// Calls `visit` for each command that may be reached, in order. A loop is read once. What it or an
// undecided branch assigns is unknown after it. Expansions use up `budget`, in bytes.
absl::Status Walk(const Script& script, int64_t& budget,
                  const std::function<absl::Status(const Invocation&)>& visit);

}  // namespace slicesim::shell
