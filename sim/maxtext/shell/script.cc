#include "sim/maxtext/shell/script.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "sim/maxtext/shell/builtins.h"
#include "sim/maxtext/shell/command_reader.h"
#include "sim/maxtext/shell/conditions.h"
#include "sim/maxtext/shell/unknown.h"
#include "sim/maxtext/shell/variables.h"

namespace slicesim::shell {
namespace {

constexpr int kDeepestCall = 16;

struct Function {
  std::string body;
  int line;
};

// What the calls of a script's functions share with it.
struct Shell {
  const std::string& name;
  int64_t& budget;
  const std::function<absl::Status(const Invocation&)>& visit;
  Variables variables;
  std::map<std::string, Function> functions;
};

// From `if`, `case`, `for`, `while`, `until` or `{` to its end.
struct Block {
  std::string keyword;
  Truth outer;               // Whether the block is reached.
  Truth reach;               // Whether its current part is.
  Truth taken = Truth::kNo;  // Whether an earlier branch was.
  bool doubting = false;
  bool piped = false;   // Whether a pipe leads into it.
  bool in_head = true;  // At a condition, at the words of `for` or `case`, or at patterns.
  std::optional<std::string> subject;  // Of `case`; or the name of a function that it defines.
  Truth matched = Truth::kNo;          // By the patterns so far; or whether `for` has any words.
  absl::string_view body;              // Of a function, and all that follows it.
  int line = 0;
};

// What is in a pipeline or in the background runs in a shell of its own, whose variables are lost;
// but some shells keep those of a pipeline's last command.
bool SetsApart(absl::string_view ending) { return ending == "|" || ending == "&"; }

// The same for the block that ends just before `rest`, which may start with its redirections.
bool SetsBlockApart(absl::string_view rest) {
  for (size_t i = 0; i < rest.size(); ++i) {
    const auto at = [&](const char* sign) { return absl::StartsWith(rest.substr(i), sign); };
    if (at(">&") || at("<&") || at("&>") || at("\\\n")) {
      ++i;
    } else if (absl::StrContains("\n;()#|&", rest[i])) {
      return SetsApart(rest.substr(i, 1)) && !at("||") && !at("&&");
    }
  }
  return false;
}

// Follows the control flow of one text: a script, or the body of a function.
class Walker {
 public:
  Walker(Shell& shell, int depth) : shell_(shell), depth_(depth) {}

  absl::Status Walk(absl::string_view text, int first_line) {
    const Context context{
        .get = [this](const std::string& name) { return shell_.variables.Get(name); },
        .set =
            [this](const std::string& name, const std::string& value) {
              if (Reach() != Truth::kNo) shell_.variables.Set(name, value);
            },
        .budget = &shell_.budget};
    shell_.budget -= static_cast<int64_t>(text.size());
    CommandReader reader(text, first_line, context);
    bool doubting = false;  // Whether the function may have returned, before the current block.
    while (!reader.rest().empty() && returned_ != Truth::kYes) {
      if (returned_ == Truth::kMaybe && blocks_.empty() && !std::exchange(doubting, true))
        shell_.variables.StartDoubt();
      const int line = reader.Line();
      const absl::StatusOr<Command> command = reader.Next();
      if (!command.ok()) return AtPlace(absl::StrCat(shell_.name, ":", line), command.status());
      if (command->keyword.empty()) {
        RETURN_IF_ERROR(OnCommand(*command));
      } else {
        OnKeyword(command->keyword, reader);
      }
    }
    while (!blocks_.empty()) Close(reader.rest());
    for (; subshells_ > 0; --subshells_) shell_.variables.EndSubshell();
    if (doubting) shell_.variables.EndDoubt();
    return absl::OkStatus();
  }

 private:
  // Whether the next command runs, given the `&&` or `||` before it.
  Truth Guard() const {
    return link_ == "&&" ? status_ : link_ == "||" ? Not(status_) : Truth::kYes;
  }
  Truth Reach() const {
    return Both(blocks_.empty() ? Truth::kYes : blocks_.back().reach, Guard());
  }

  void OnKeyword(const std::string& keyword, CommandReader& reader) {
    if (keyword == "!") negated_ = true;
    if (keyword == "!" || keyword == "time") return;
    if (keyword == "if" || keyword == "case" || keyword == "for" || keyword == "while" ||
        keyword == "until" || keyword == "{") {
      Open(keyword, reader);
    } else if (blocks_.empty()) {
      return;
    } else if (keyword == "then" || keyword == "else") {
      Enter(keyword == "then" ? status_ : Truth::kYes);
    } else if (keyword == "elif") {
      Leave();
    } else if (keyword == "do") {
      const Block& loop = blocks_.back();
      const Truth goes_on = loop.keyword == "until" ? Not(status_) : status_;
      Enter(loop.keyword == "for" ? loop.matched : Both(goes_on, Truth::kMaybe));
    } else {
      Close(reader.rest());
    }
    link_.clear();
    status_ = Truth::kYes;
  }

  void Open(const std::string& keyword, CommandReader& reader) {
    blocks_.push_back(
        {.keyword = keyword, .outer = Reach(), .reach = Reach(), .piped = link_ == "|"});
    shell_.variables.StartDoubt();  // Only its end tells whether it is in a pipeline.
    if (keyword != "{") return;
    blocks_.back().subject = std::exchange(defined_, std::nullopt);
    blocks_.back().body = reader.rest();
    blocks_.back().line = reader.Line();
    Enter(blocks_.back().subject ? Truth::kNo : Truth::kYes);
  }

  // Starts a branch.
  void Enter(Truth condition) {
    Leave();
    Block& block = blocks_.back();
    block.in_head = false;
    block.reach = Both(block.reach, condition);
    block.taken = Either(block.taken, condition);
    block.doubting = block.reach == Truth::kMaybe;
    if (block.doubting) shell_.variables.StartDoubt();
  }

  void Leave() {
    Block& block = blocks_.back();
    if (std::exchange(block.doubting, false)) shell_.variables.EndDoubt();
    block.in_head = true;
    block.reach = Both(block.outer, Not(block.taken));
  }

  void Close(absl::string_view rest) {
    Leave();
    if (const Block& block = blocks_.back(); block.keyword == "{" && block.subject) {
      const absl::string_view body = block.body.substr(0, block.body.size() - rest.size());
      shell_.budget -= static_cast<int64_t>(body.size());
      if (shell_.budget >= 0) shell_.functions[*block.subject] = {std::string(body), block.line};
    }
    if (blocks_.back().piped || SetsBlockApart(rest)) {
      shell_.variables.EndDoubt();
    } else {
      shell_.variables.DropDoubt();
    }
    blocks_.pop_back();
  }

  // The words after `for` and `case`, and the patterns of `case`.
  void OnHead(const Command& command) {
    Block& block = blocks_.back();
    std::span<const std::string> words = command.words;
    if (words.empty()) return;
    if (block.keyword == "for") {
      const bool once = words.size() == 3 && !HasUnknown(words[2]);
      block.matched = once                                    ? Truth::kYes
                      : words.size() == 2 && words[1] == "in" ? Truth::kNo
                                                              : Truth::kMaybe;
      shell_.variables.Set(words[0], once ? words[2] : Marker(Unknown::kVaries, words[0]));
      return;
    }
    if (!block.subject) {  // WORD in
      block.subject = words[0];
      words = words.subspan(std::min<size_t>(2, words.size()));
    }
    for (const std::string& pattern : words)
      block.matched = Either(block.matched, Matches(*block.subject, pattern));
    if (command.ending == ")") Enter(std::exchange(block.matched, Truth::kNo));
  }

  absl::Status OnCommand(const Command& command) {
    const bool in_head = !blocks_.empty() && blocks_.back().in_head;
    if (in_head && (blocks_.back().keyword == "for" || blocks_.back().keyword == "case")) {
      OnHead(command);
    } else {
      RETURN_IF_ERROR(OnSimpleCommand(command, in_head));
      OnBracket(command.ending);
    }
    if (command.ending == ";;" && !blocks_.empty()) Leave();
    return absl::OkStatus();
  }

  absl::Status OnSimpleCommand(const Command& command, bool is_condition) {
    if (command.ending == "()") {
      if (!command.words.empty()) defined_ = command.words[0];
    } else if (!command.words.empty() || !command.assignments.empty()) {
      const Truth reach = Reach();
      const bool apart = link_ == "|" || SetsApart(command.ending);
      const bool doubting = reach != Truth::kNo && (Guard() == Truth::kMaybe || apart);
      if (doubting) shell_.variables.StartDoubt();
      if (reach != Truth::kNo) RETURN_IF_ERROR(Perform(command));
      if (doubting) shell_.variables.EndDoubt();
      NoteStatus(command, is_condition);
    } else if (command.ending == "&&" || command.ending == "||" || command.ending == "|") {
      link_ = command.ending;  // After a block or a bracket.
    }
    return absl::OkStatus();
  }

  void OnBracket(const std::string& ending) {
    if (ending == "(") {
      ++subshells_;
      shell_.variables.StartSubshell();
    } else if (ending == ")" && subshells_ > 0) {
      --subshells_;
      shell_.variables.EndSubshell();
    }
  }

  // A command is taken to succeed, unless it is a condition.
  void NoteStatus(const Command& command, bool is_condition) {
    const std::string name = command.words.empty() ? "true" : command.words[0];
    Truth status = IsTest(name)                     ? Test(command.words)
                   : name == "false"                ? Truth::kNo
                   : is_condition && name != "true" ? Truth::kMaybe
                                                    : Truth::kYes;
    if (std::exchange(negated_, false)) status = Not(status);
    status_ = link_ == "&&"   ? Both(status_, status)
              : link_ == "||" ? Either(status_, status)
                              : status;
    link_ = command.ending;
  }

  absl::Status Perform(const Command& command) {
    Variables& variables = shell_.variables;
    if (command.words.empty() || Declares(command.words[0])) {
      Assign(command, variables);
      if (!command.words.empty()) return absl::OkStatus();
      return shell_.visit({.words = {command.assignments[0].name + "="}, .line = command.line});
    }
    const std::string& name = command.words[0];
    const std::span<const std::string> arguments = std::span(command.words).subspan(1);
    if (depth_ < kDeepestCall && name == "eval")
      return Walker(shell_, depth_ + 1).Walk(absl::StrJoin(arguments, " "), command.line);
    if (depth_ < kDeepestCall && shell_.functions.contains(name)) return Call(name, arguments);
    ApplyBuiltin(name, arguments, variables);
    // Like any command, a function is taken to succeed, and so not to return an error.
    if (name == "return" && depth_ > 0 && (arguments.empty() || arguments[0] == "0"))
      returned_ = Either(returned_, Reach());
    Invocation invocation{command.words, command.document, variables.Exported(), command.line,
                          command.outputs};
    for (const Assignment& given : command.assignments)
      invocation.environment[given.name] = given.value;
    shell_.budget -= static_cast<int64_t>(invocation.environment.size());
    return shell_.visit(invocation);
  }

  absl::Status Call(const std::string& name, std::span<const std::string> arguments) {
    const Function function = shell_.functions[name];  // A copy: its body may define it anew.
    shell_.variables.StartFunction(arguments);
    RETURN_IF_ERROR(Walker(shell_, depth_ + 1).Walk(function.body, function.line));
    shell_.variables.EndFunction();
    return absl::OkStatus();
  }

  Shell& shell_;
  const int depth_;
  std::vector<Block> blocks_;
  Truth status_ = Truth::kYes;  // Whether the commands before `link_` succeeded.
  std::string link_;
  bool negated_ = false;
  int subshells_ = 0;  // That are open.
  Truth returned_ = Truth::kNo;
  std::optional<std::string> defined_;  // The function whose body comes next.
};

}  // namespace

absl::Status Walk(const Script& script, int64_t& budget,
                  const std::function<absl::Status(const Invocation&)>& visit) {
  Shell shell{script.name, budget, visit, Variables(script.environment)};
  return Walker(shell, 0).Walk(script.text, script.first_line);
}

}  // namespace slicesim::shell
