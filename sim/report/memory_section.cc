#include "sim/report/memory_section.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

std::string WithSpaces(const std::string& name) { return absl::StrReplaceAll(name, {{"_", " "}}); }

}  // namespace

std::string MemorySection(const proto::Memory& memory) {
  // GiB are easiest to compare, unless the program is tiny.
  const auto shown = [&](double bytes) {
    return memory.peak_bytes() < 0x1p27 ? Format(Bytes(bytes)) : FormatGibibytes(Bytes(bytes));
  };
  TextTable table({"", ">", ">"});
  for (const proto::Memory::Part& part : memory.parts()) {
    table.AddRow({WithSpaces(part.name()), shown(part.bytes()),
                  FormatPercent(part.bytes() / memory.peak_bytes())});
  }
  // A cache that fills makes requests wait, but never fails.
  const bool may_not_compile =
      memory.verdict() == "tight" &&
      std::ranges::count(memory.parts(), "kv_cache", &proto::Memory::Part::name) == 0;
  return absl::StrCat(
      "\nMemory: ", WithSpaces(memory.verdict()), ", at ", shown(memory.peak_bytes()), " of ",
      FormatGibibytes(Bytes(memory.usable_bytes())), " on each device",
      may_not_compile ? "; compile ahead of time to be sure" : "", "\n", table.Render());
}

}  // namespace slicesim
