// Cuts a script into simple commands, expanding each as it is reached.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sim/maxtext/shell/expander.h"

namespace slicesim::shell {

struct Assignment {
  std::string name;
  std::string value;
  bool appended = false;  // By `+=`. The value starts with the earlier one.
};

struct Command {
  std::string keyword;  // Such as `if` or `{`. It stands alone.
  // Those in front of the words, or after `export` and the like.
  std::vector<Assignment> assignments;
  std::vector<std::string> words;
  std::string document;              // Its here-document.
  std::vector<std::string> outputs;  // The files to which it is redirected.
  std::string ending;                // "&&", "||", "|", ";;", "()", ")" and so on.
  int line = 0;
};

// Whether the command's arguments are assignments: `export`, `local` and the like.
bool Declares(absl::string_view command);

class CommandReader {
 public:
  CommandReader(absl::string_view text, int first_line, const Context& context)
      : rest_(text), counted_(text.data()), line_(first_line), context_(context) {}

  absl::string_view rest() const { return rest_; }
  // That of the text which is read next.
  int Line();

  // The command may be empty. An error has no place.
  absl::StatusOr<Command> Next();

 private:
  void SkipBlanks();
  bool TakeKeyword(Command& command);
  bool TakeEnding(Command& command);
  // Each of these is false if something is left open.
  bool TakeArgument(Command& command);
  bool TakeAssignment(Command& command);
  bool TakeArray(std::string& value);
  bool TakeRedirection(Command& command);
  void FindDocument(absl::string_view delimiter, bool expanded, Command& command);

  absl::string_view rest_;
  const char* counted_;  // Up to where `line_` is.
  int line_;
  const Context& context_;
  const char* after_documents_ = nullptr;  // Where the next line starts, if documents precede it.
};

}  // namespace slicesim::shell
