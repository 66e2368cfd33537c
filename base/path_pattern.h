// A user's regular expression, matched at a bounded cost.
#pragma once

#include <memory>
#include <string>

#include "absl/status/status.h"

namespace slicesim {

class PathPattern {
 public:
  explicit PathPattern(const std::string& expression);
  ~PathPattern();

  // Whether it matches the whole path. False once status() is an error.
  bool Matches(const std::string& path);

  // An error if the expression does not compile, or all matches together have cost too much. Its
  // message is a predicate, such as "is no regular expression".
  absl::Status status() const;

 private:
  struct Matcher;
  std::unique_ptr<Matcher> matcher_;
};

}  // namespace slicesim
