#include "sim/workload/hlo/parser.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "base/spelling.h"

namespace slicesim::hlo {
namespace {

constexpr char kSaveItWhole[] =
    "save all of jax.jit(f).lower(...).compile().as_text(), as plain UTF-8";

using Indices = absl::flat_hash_map<absl::string_view, int>;

// Calls `read(key)` with the scanner at each value, which it must take. Returns the whole list.
template <typename Reader>
absl::string_view ReadAttributes(Scanner& in, Reader read) {
  const char* const start = in.rest().data();
  while (in.Take(",")) {
    const absl::string_view key = in.Word();
    in.Expect("=");
    read(key);
  }
  return {start, static_cast<size_t>(in.rest().data() - start)};
}

bool TakeKeyword(Scanner& in, absl::string_view keyword) {
  if (!in.Sees(keyword)) return false;
  const absl::string_view after = in.rest().substr(keyword.size());
  return !after.empty() && absl::ascii_isspace(after[0]) && in.Take(keyword);
}

// Reads one name, or a list of them in braces.
void ReadReferences(Scanner& in, const Indices& known, absl::string_view expected,
                    absl::InlinedVector<int, 4>& indices) {
  const auto read_one = [&] {
    const absl::string_view name = in.Word();
    const auto found = known.find(name);
    if (found == known.end()) return in.FailAt(name, expected);
    indices.push_back(found->second);
  };
  in.Take("{") ? in.ListUntil("}", read_one) : read_one();
}

void Classify(Instruction& instruction) {
  if (absl::ConsumeSuffix(&instruction.opcode, "-update")) return;
  if (absl::ConsumeSuffix(&instruction.opcode, "-start")) {
    instruction.half = Half::kStart;
  } else if (absl::ConsumeSuffix(&instruction.opcode, "-done")) {
    instruction.half = Half::kDone;
    return;
  }
  instruction.role = RoleOfOpcode(instruction.opcode);
}

bool Calls(Role role) {
  return role == Role::kFusion || role == Role::kCall || role == Role::kWhile ||
         role == Role::kConditional;
}

bool NamesCallee(absl::string_view key) {
  return key == "calls" || key == "to_apply" || key == "body" || key == "condition" ||
         key == "branch_computations" || key == "true_computation" || key == "false_computation";
}

// What an instruction lacks that later stages rely on; null if nothing.
const char* Lack(const Instruction& instruction) {
  const size_t operands = instruction.operands.size();
  const size_t callees = instruction.callees.size();
  if (instruction.role == Role::kWhile && callees != 2) return "a loop with a body and a condition";
  if (Calls(instruction.role) && callees == 0) return "an instruction that names what it calls";
  if (instruction.role == Role::kMatmul && operands < 2) return "a product of two operands";
  const bool needs_operand = instruction.half == Half::kDone || instruction.role == Role::kWhile ||
                             instruction.role == Role::kCollective ||
                             instruction.opcode == "get-tuple-element";
  return needs_operand && operands == 0 ? "an instruction with an operand" : nullptr;
}

class ComputationReader {
 public:
  ComputationReader(Scanner& in, const Indices& computations)
      : in_(in), computations_(computations) {}

  // From after its name.
  Computation Read(absl::string_view name) && {
    if (in_.Take("(")) {
      in_.ListUntil(")", [&] { in_.Value(); });
      in_.Expect("->");
      ReadShape(in_);
    }
    in_.Expect("{");
    std::optional<int> root;
    do {
      const bool is_root = TakeKeyword(in_, "ROOT");
      ReadInstruction();
      if (is_root) root = Last();
    } while (in_.ok() && !in_.Take("}"));
    ReadAttributes(in_, [&](absl::string_view) { in_.Value(); });
    const int last = Last();
    instructions_.shrink_to_fit();
    return {name, std::move(instructions_), root.value_or(last)};
  }

 private:
  int Last() const { return static_cast<int>(instructions_.size()) - 1; }

  void ReadInstruction() {
    Instruction instruction{.name = in_.Word()};
    in_.Expect("=");
    instruction.shape = ReadShape(in_);
    instruction.opcode = in_.Word();
    Classify(instruction);
    ReadArguments(instruction);
    instruction.attributes =
        ReadAttributes(in_, [&](absl::string_view key) { ReadAttribute(key, instruction); });
    if (const char* lack = Lack(instruction)) in_.FailAt(instruction.name, lack);
    if (in_.ok() && instruction.half == Half::kDone) PairWithStart(instruction);
    if (!names_.try_emplace(instruction.name, Last() + 1).second) {
      in_.FailAt(instruction.name, "a name that is new in this computation");
    }
    instructions_.push_back(std::move(instruction));
  }

  void ReadArguments(Instruction& instruction) {
    in_.Expect("(");
    if (instruction.opcode == "constant") {
      in_.ListUntil(")", [&] { instruction.literal = in_.Value(); });
    } else if (instruction.opcode == "parameter") {
      in_.ListUntil(")", [&] { instruction.index = in_.Integer(); });
    } else {
      in_.ListUntil(")", [&] { ReadOperand(instruction); });
    }
  }

  void ReadOperand(Instruction& user) {
    if (SeesShape()) ReadShape(in_);  // Older dumps repeat it before the name.
    const char* const start = in_.rest().data();
    ReadReferences(in_, names_, "an instruction that is defined above", user.operands);
    if (user.operands.empty() || !in_.Take("#")) return;
    // "%pair#0" is short for a get-tuple-element.
    Instruction element{.opcode = "get-tuple-element", .operands = {user.operands.back()}};
    element.index = in_.Integer();
    element.name = {start, static_cast<size_t>(in_.rest().data() - start)};
    const auto arrays = TupleElement(instructions_[user.operands.back()].shape, element.index);
    element.shape.assign(arrays.begin(), arrays.end());
    instructions_.push_back(std::move(element));
    user.operands.back() = Last();
  }

  bool SeesShape() {
    if (in_.Sees("%")) return false;
    const absl::string_view rest = in_.rest();
    const auto after = std::ranges::find_if_not(rest, absl::ascii_isalnum);
    return after != rest.end() && (*after == '[' || *after == '(');
  }

  void ReadAttribute(absl::string_view key, Instruction& instruction) {
    if (Calls(instruction.role) && NamesCallee(key)) {
      ReadReferences(in_, computations_, "a computation that is defined above; is it cut off?",
                     instruction.callees);
      if (key == "body") std::ranges::reverse(instruction.callees);
    } else if (key == "control-predecessors") {
      ReadReferences(in_, names_, "an instruction that is defined above",
                     instruction.control_predecessors);
    } else if (key == "index" && instruction.opcode == "get-tuple-element") {
      instruction.index = in_.Integer();
    } else if (key == "custom_call_target") {
      const absl::string_view target =
          absl::StripPrefix(absl::StripSuffix(in_.Value(), "\""), "\"");
      if (instruction.role == Role::kOpaque && IsAnnotation(target)) instruction.role = Role::kFree;
      if (instruction.role == Role::kOpaque && IsHostCallback(target))
        instruction.role = Role::kTransfer;
    } else {
      in_.Value();
    }
  }

  // A start's own shape is a tuple of its operands, its result and a context.
  void PairWithStart(const Instruction& done) {
    Instruction& start = instructions_[done.operands[0]];
    if (start.half == Half::kStart) start.shape = done.shape;
  }

  Scanner& in_;
  const Indices& computations_;
  Indices names_;
  std::vector<Instruction> instructions_;
};

// "{(f32[8]{0}, f32[8]{0:S(5)})->f32[]}". No arrays if it has another form.
Shape BoundaryOf(absl::string_view layout) {
  Scanner in(layout);
  in.Expect("{");
  Shape arrays = ReadShape(in);
  in.Expect("->");
  for (Array& result : ReadShape(in)) arrays.push_back(std::move(result));
  return in.ok() ? arrays : Shape();
}

Header ReadHeader(Scanner& in) {
  Header header;
  in.Value();
  ReadAttributes(in, [&](absl::string_view key) {
    if (key == "num_partitions") {
      header.partitions = in.Integer();
    } else if (key == "replica_count") {
      header.replicas = in.Integer();
    } else if (key == "input_output_alias") {
      header.aliases = in.Value();
    } else if (key == "entry_computation_layout") {
      header.boundary = BoundaryOf(in.Value());
    } else if (in.Value() == "true" && key == "is_scheduled") {
      header.scheduled = true;
    }
  });
  if (header.partitions < 1 || header.replicas < 1) in.Fail("a header with at least one device");
  return header;
}

absl::Status Truncated(const Module& module, bool reached_entry) {
  return BadInput(absl::StrCat(module.file, ": the dump is truncated: it stops ",
                               reached_entry ? "inside" : "before", " its ENTRY computation"),
                  kSaveItWhole);
}

absl::Status SyntaxError(const Module& module, const Scanner& in, bool reached_entry) {
  const absl::string_view rest = module.text.substr(in.failed_at().data() - module.text.data());
  const std::string found =
      Quoted(AsUtf8(rest.substr(0, std::min<size_t>(rest.find_first_of("\r\n"), 200))));
  if (!module.header && !reached_entry && module.computations.size() <= 1 &&
      !absl::StrContains(module.text, "ENTRY ")) {
    const bool mlir = absl::StrContains(module.text, "func.func");
    return BadInput(
        absl::StrCat(module.file,
                     mlir ? ": this is StableHLO, which is not compiled yet"
                          : ": this is not HLO text: it has no HloModule line and no ENTRY"),
        kSaveItWhole);
  }
  // Every computation ends with a line that starts with a brace.
  if (!absl::StrContains(rest, "\n}") &&
      !absl::EndsWith(absl::StripTrailingAsciiWhitespace(module.text), "\n}")) {
    return Truncated(module, reached_entry);
  }
  return BadInput(absl::StrCat(module.PlaceOf(rest), ": at ", found, ", expected ", in.expected()),
                  kSaveItWhole);
}

}  // namespace

absl::StatusOr<Module> ParseModule(absl::string_view text, absl::string_view file) {
  Module module{.file = std::string(file), .text = text, .entry = -1};
  Scanner in(text);
  if (in.AtEnd()) return BadInput(absl::StrCat(file, ": the dump is empty"), kSaveItWhole);
  if (TakeKeyword(in, "HloModule")) module.header = ReadHeader(in);
  Indices computations;
  while (!in.AtEnd()) {
    if (module.sources.TakeLine(in)) continue;
    if (in.Sees("HloModule ") || (module.entry >= 0 && in.Sees("ENTRY "))) {
      return BadInput(absl::StrCat(module.PlaceOf(in.rest()), ": a second module starts here"),
                      "keep one compiled program in a file");
    }
    const int index = static_cast<int>(module.computations.size());
    if (TakeKeyword(in, "ENTRY")) module.entry = index;
    const absl::string_view name = in.Word();
    module.computations.push_back(ComputationReader(in, computations).Read(name));
    computations[name] = index;
  }
  if (!in.ok()) return SyntaxError(module, in, module.entry >= 0);
  if (module.entry < 0) return Truncated(module, /*reached_entry=*/false);
  return module;
}

}  // namespace slicesim::hlo
