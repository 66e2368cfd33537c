// A parsed HLO module. Its views point into the text, which must outlive it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "sim/workload/hlo/opcodes.h"
#include "sim/workload/hlo/shape.h"
#include "sim/workload/hlo/sources.h"

namespace slicesim::hlo {

// An asynchronous instruction comes in two halves. An "-update" between them is a free alias.
enum class Half : uint8_t { kWhole, kStart, kDone };

struct Instruction {
  absl::string_view name;
  absl::string_view opcode;      // Without "-start" or "-done".
  absl::string_view literal;     // Of a constant.
  absl::string_view attributes;  // ", key=value, key=value".
  Shape shape;                   // A start has the shape of its done.
  // Earlier instructions of the same computation.
  absl::InlinedVector<int, 4> operands;
  absl::InlinedVector<int, 4> control_predecessors;
  // Earlier computations. Those of a loop are its body and then its condition.
  absl::InlinedVector<int, 4> callees;
  int64_t index = 0;  // Of a parameter, or of the element that get-tuple-element takes.
  Role role = Role::kFree;
  Half half = Half::kWhole;

  // As written; empty if there is none.
  absl::string_view Attribute(absl::string_view key) const;
  // The `op_name` of its metadata, as valid UTF-8.
  std::string Source() const;
};

struct Computation {
  absl::string_view name;
  std::vector<Instruction> instructions;  // At least one.
  int root = 0;

  const Instruction& operator[](int index) const { return instructions[index]; }
  int size() const { return static_cast<int>(instructions.size()); }
  const Instruction& Operand(const Instruction& user, int index) const {
    return instructions[user.operands[index]];
  }
};

struct Header {
  int64_t replicas = 1;
  int64_t partitions = 1;
  bool scheduled = false;
  absl::string_view aliases;  // The value of input_output_alias.
  Shape boundary;             // The arrays of entry_computation_layout: arguments, then results.
};

struct Module {
  std::string file;
  absl::string_view text;
  std::optional<Header> header;
  std::vector<Computation> computations;  // Callees come first.
  int entry = 0;
  SourceTables sources;

  // "step.hlo:12", for a view into the text.
  std::string PlaceOf(absl::string_view part) const;
  // "model.py:31": where the user's program has it. Empty if the dump does not say.
  std::string LineOf(const Instruction& instruction) const;
  // For findings: "%attention.1 (custom-call "tpu_custom_call" from jit(step)/... at model.py:31)".
  std::string Label(const Instruction& instruction) const;

  template <typename Predicate>
  bool AnyInstruction(Predicate holds) const {
    for (const Computation& computation : computations) {
      for (const Instruction& instruction : computation.instructions) {
        if (holds(instruction)) return true;
      }
    }
    return false;
  }
};

// "jit(step)/dot_general at model.py:31", or the one of them that is not empty.
std::string WithLine(absl::string_view source, absl::string_view line);

// The string after `key=` in metadata or frontend attributes, still escaped; empty if none.
absl::string_view QuotedField(absl::string_view fields, absl::string_view key);

// The same for a value that may also be a list in braces, without quotes.
absl::string_view FieldValue(absl::string_view fields, absl::string_view key);

// The number under `key` that follows the key `object` in a backend_config. That is JSON, which
// older dumps wrap in a string.
std::optional<double> ConfigNumber(const Instruction& instruction, absl::string_view object,
                                   absl::string_view key);

// Whether `key` is true in a backend_config.
bool ConfigFlag(const Instruction& instruction, absl::string_view key);

// The text itself if it is valid UTF-8, and otherwise escaped.
std::string AsUtf8(absl::string_view text);

}  // namespace slicesim::hlo
