#include "sim/maxtext/shell/command_reader.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/errors.h"

namespace slicesim::shell {
namespace {

constexpr absl::string_view kKeywords[] = {"if",   "then", "elif",  "else",  "fi",      "case",
                                           "esac", "for",  "while", "until", "do",      "done",
                                           "{",    "}",    "!",     "time",  "function"};

absl::string_view TakeLine(absl::string_view& text) {
  const absl::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

// The length of "2>", "&>>", "<<-" and the like at the front of the text, or 0.
size_t RedirectionLength(absl::string_view text) {
  const size_t sign = absl::ascii_isdigit(text[0]) || text[0] == '&' ? 1 : 0;
  if (sign == text.size() || (text[sign] != '<' && text[sign] != '>')) return 0;
  return std::min(text.size(), text.find_first_not_of("<>&-", sign));
}

bool StartsAssignment(absl::string_view text) {
  const absl::string_view after = text.substr(NameLength(text));
  return after.size() < text.size() &&
         (absl::StartsWith(after, "=") || absl::StartsWith(after, "+="));
}

}  // namespace

bool Declares(absl::string_view command) {
  return command == "export" || command == "local" || command == "declare" ||
         command == "readonly" || command == "typeset";
}

int CommandReader::Line() {
  line_ += static_cast<int>(std::count(std::exchange(counted_, rest_.data()), rest_.data(), '\n'));
  return line_;
}

absl::StatusOr<Command> CommandReader::Next() {
  SkipBlanks();
  Command command{.line = Line()};
  if (TakeKeyword(command)) return command;
  while (!TakeEnding(command)) {
    if (*context_.budget < 0 || !TakeArgument(command)) {
      if (*context_.budget < 0)
        return BadInput("the script expands past the limit", "give the launch command alone");
      return BadInput("a quote or a bracket in this command is never closed", "close it");
    }
    SkipBlanks();
  }
  return command;
}

void CommandReader::SkipBlanks() {
  while (absl::ConsumePrefix(&rest_, " ") || absl::ConsumePrefix(&rest_, "\t") ||
         absl::ConsumePrefix(&rest_, "\\\n")) {
  }
  if (absl::StartsWith(rest_, "#")) rest_.remove_prefix(std::min(rest_.size(), rest_.find('\n')));
}

bool CommandReader::TakeKeyword(Command& command) {
  const absl::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n;&|()<>"));
  if (std::ranges::count(kKeywords, word) == 0) return false;
  command.keyword = std::string(word);
  rest_.remove_prefix(word.size());
  if (word != "function") return true;
  SkipBlanks();  // `function name` reads as `name()`.
  const absl::string_view name = rest_.substr(0, rest_.find_first_of(" \t\n("));
  rest_.remove_prefix(name.size());
  command = {.words = {std::string(name)}, .ending = "()", .line = command.line};
  return true;
}

bool CommandReader::TakeEnding(Command& command) {
  if (rest_.empty()) return true;
  if (absl::StartsWith(rest_, "&>") || absl::StartsWith(rest_, "((")) return false;
  for (const char* ending : {"&&", "||", ";;", "()", "\n", ";", "&", "|", "(", ")"}) {
    if (!absl::ConsumePrefix(&rest_, ending)) continue;
    command.ending = ending;
    if (command.ending == "\n" && after_documents_ != nullptr) {
      const char* next = std::max(rest_.data(), std::exchange(after_documents_, nullptr));
      rest_.remove_prefix(next - rest_.data());
    }
    return true;
  }
  return false;
}

bool CommandReader::TakeArgument(Command& command) {
  if (absl::ConsumePrefix(&rest_, "(")) {  // ((i += 1))
    const std::optional<absl::string_view> sum = TakeBracketed(rest_, '(', ')');
    if (sum) command.words = {"let", std::string(absl::StripAsciiWhitespace(sum->substr(1)))};
    return sum.has_value();
  }
  if (StartsAssignment(rest_) && (command.words.empty() || Declares(command.words[0])))
    return TakeAssignment(command);
  const size_t before = rest_.size();
  if (rest_[0] == '<' || RedirectionLength(rest_) == 0) {  // A word may start with a placeholder.
    const auto fields = TakeWord(rest_, /*split=*/true, context_);
    if (!fields) return false;
    command.words.insert(command.words.end(), fields->begin(), fields->end());
  }
  return rest_.size() < before || TakeRedirection(command);
}

bool CommandReader::TakeAssignment(Command& command) {
  Assignment assignment{std::string(rest_.substr(0, NameLength(rest_)))};
  rest_.remove_prefix(assignment.name.size());
  assignment.appended = absl::ConsumePrefix(&rest_, "+");
  if (assignment.appended) assignment.value = context_.get(assignment.name).value_or("");
  *context_.budget -= static_cast<int64_t>(assignment.value.size());
  rest_.remove_prefix(1);
  if (absl::ConsumePrefix(&rest_, "(")) {
    if (!TakeArray(assignment.value)) return false;
  } else {
    const auto fields = TakeWord(rest_, /*split=*/false, context_);
    if (!fields) return false;
    assignment.value += (*fields)[0];
  }
  command.assignments.push_back(std::move(assignment));
  return true;
}

bool CommandReader::TakeArray(std::string& value) {
  for (SkipBlanks(); !absl::ConsumePrefix(&rest_, ")"); SkipBlanks()) {
    if (absl::ConsumePrefix(&rest_, "\n")) continue;
    const size_t before = rest_.size();
    const auto fields = TakeWord(rest_, /*split=*/true, context_);
    if (!fields || rest_.size() == before) return false;
    for (const std::string& field : *fields) value += field + kElementEnd;
  }
  return true;
}

bool CommandReader::TakeRedirection(Command& command) {
  const absl::string_view sign = rest_.substr(0, std::max<size_t>(1, RedirectionLength(rest_)));
  rest_.remove_prefix(sign.size());
  SkipBlanks();
  if (absl::ConsumePrefix(&rest_, ">(") || absl::ConsumePrefix(&rest_, "<(") ||
      absl::ConsumePrefix(&rest_, "("))
    return TakeBracketed(rest_, '(', ')').has_value();
  const bool expanded = rest_.empty() || !absl::StrContains("'\"\\", rest_[0]);
  const auto target = TakeWord(rest_, /*split=*/false, context_);
  if (target && (sign == "<<" || sign == "<<-")) FindDocument((*target)[0], expanded, command);
  if (target && absl::StrContains(sign, '>')) command.outputs.push_back((*target)[0]);
  return target.has_value();
}

void CommandReader::FindDocument(absl::string_view delimiter, bool expanded, Command& command) {
  absl::string_view lines = rest_;
  if (after_documents_ != nullptr && after_documents_ > rest_.data()) {
    lines.remove_prefix(after_documents_ - rest_.data());
  } else {
    TakeLine(lines);
  }
  std::string body;
  while (!lines.empty()) {
    const absl::string_view line = TakeLine(lines);
    if (absl::StripAsciiWhitespace(line) == delimiter) break;
    absl::StrAppend(&body, line, "\n");
  }
  after_documents_ = lines.data();
  command.document = expanded ? ExpandDocument(body, context_) : body;
}

}  // namespace slicesim::shell
