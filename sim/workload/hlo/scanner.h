// A cursor over HLO text. The first failure sticks and empties the input, so a grammar reads
// straight through and asks once, at its end, whether it held.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace slicesim::hlo {

class Scanner {
 public:
  explicit Scanner(absl::string_view text) : rest_(text) {}

  // All of these first skip white space and comments.
  bool AtEnd();
  bool Sees(absl::string_view token);
  bool Take(absl::string_view token);
  void Expect(absl::string_view token);
  // A name, opcode or keyword, without its "%".
  absl::string_view Word();
  // At most 2^53 in magnitude.
  int64_t Integer();
  // Such as "[4,2]" or "{}".
  std::vector<int64_t> Integers(absl::string_view open, absl::string_view close);
  // Up to the first comma, line end or closing bracket that is outside brackets and strings.
  absl::string_view Value();

  // Calls `item` for each entry of a list with commas, and takes the closing bracket.
  template <typename Item>
  void ListUntil(absl::string_view close, Item item) {
    if (Take(close)) return;
    do {
      item();
    } while (Take(","));
    Expect(close);
  }

  void SkipLine();
  absl::string_view rest() const { return rest_; }

  // `expected` completes "expected ...".
  void Fail(absl::string_view expected) { FailAt(rest_, expected); }
  void FailAt(absl::string_view place, absl::string_view expected);
  bool ok() const { return expected_.empty(); }
  const std::string& expected() const { return expected_; }
  absl::string_view failed_at() const { return failed_at_; }

 private:
  void SkipSpace();
  absl::string_view Advance(size_t length);

  absl::string_view rest_;
  absl::string_view failed_at_;
  std::string expected_;
};

}  // namespace slicesim::hlo
