#include "sim/workload/hlo/module.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/unicode.h"

namespace slicesim::hlo {
namespace {

// What follows the first `marker`; empty if there is none.
absl::string_view TextAfter(absl::string_view text, absl::string_view marker) {
  const size_t at = text.find(marker);
  return at == absl::string_view::npos ? absl::string_view() : text.substr(at + marker.size());
}

// The JSON value that follows a key, and all after it.
absl::string_view PastColon(absl::string_view rest) {
  return rest.substr(std::min(rest.find_first_not_of("\\\": "), rest.size()));
}

}  // namespace

absl::string_view Instruction::Attribute(absl::string_view key) const {
  for (Scanner in(attributes); in.Take(",");) {
    const bool wanted = in.Word() == key;
    in.Expect("=");
    const absl::string_view value = in.Value();
    if (wanted) return value;
  }
  return {};
}

std::string Instruction::Source() const {
  const absl::string_view escaped = QuotedField(Attribute("metadata"), "op_name");
  std::string source;
  return AsUtf8(absl::CUnescape(escaped, &source) ? source : escaped);
}

std::string Module::PlaceOf(absl::string_view part) const {
  return absl::StrCat(file, ":", 1 + std::count(text.begin(), part.begin(), '\n'));
}

std::string Module::LineOf(const Instruction& instruction) const {
  return sources.LineOf(instruction.Attribute("metadata"));
}

std::string Module::Label(const Instruction& instruction) const {
  const std::string target = AsUtf8(instruction.Attribute("custom_call_target"));
  const std::string source = WithLine(instruction.Source(), LineOf(instruction));
  return absl::StrCat("%", instruction.name, " (", instruction.opcode, target.empty() ? "" : " ",
                      target, source.empty() ? "" : " from ", source, ")");
}

std::string WithLine(absl::string_view source, absl::string_view line) {
  return absl::StrCat(source, source.empty() || line.empty() ? "" : " at ", line);
}

absl::string_view QuotedField(absl::string_view fields, absl::string_view key) {
  const absl::string_view rest = TextAfter(fields, absl::StrCat(key, "=\""));
  size_t end = 0;
  while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
  return rest.substr(0, end);
}

absl::string_view FieldValue(absl::string_view fields, absl::string_view key) {
  Scanner in(TextAfter(fields, absl::StrCat(key, "=")));
  return absl::StripPrefix(absl::StripSuffix(in.Value(), "\""), "\"");
}

std::optional<double> ConfigNumber(const Instruction& instruction, absl::string_view object,
                                   absl::string_view key) {
  absl::string_view rest = TextAfter(instruction.Attribute("backend_config"), object);
  if (rest.empty()) return std::nullopt;
  rest = TextAfter(rest.substr(0, rest.find('}')), absl::StrCat("\"", key));
  if (rest.empty()) return 0;  // XLA's JSON leaves out zeros.
  rest = PastColon(rest);
  uint64_t number = 0;
  if (std::from_chars(rest.begin(), rest.end(), number).ec != std::errc()) return std::nullopt;
  return number;
}

bool ConfigFlag(const Instruction& instruction, absl::string_view key) {
  return absl::StartsWith(PastColon(TextAfter(instruction.Attribute("backend_config"), key)),
                          "true");
}

std::string AsUtf8(absl::string_view text) {
  return WellFormedUtf8(text) == text ? std::string(text) : absl::CHexEscape(text);
}

}  // namespace slicesim::hlo
