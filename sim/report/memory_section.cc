#include "sim/report/memory_section.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

std::string WithSpaces(const std::string& name) { return absl::StrReplaceAll(name, {{"_", " "}}); }

}  // namespace

std::string MemorySection(const proto::Memory& memory) {
  TextTable table({"", ">", ">"});
  for (const proto::Memory::Part& part : memory.parts()) {
    table.AddRow({WithSpaces(part.name()), FormatGibibytes(Bytes(part.bytes())),
                  FormatPercent(part.bytes() / memory.peak_bytes())});
  }
  return absl::StrCat("\nMemory: ", WithSpaces(memory.verdict()), ", at ",
                      FormatGibibytes(Bytes(memory.peak_bytes())), " of ",
                      FormatGibibytes(Bytes(memory.usable_bytes())), " on each device",
                      memory.verdict() == "tight" ? "; compile ahead of time to be sure" : "", "\n",
                      table.Render());
}

}  // namespace slicesim
