#include "sim/report/ops_table.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "base/numbers.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

// Of the total time. Only kernels that take as much have their source listed.
constexpr double kLongShare = 0.05;

// Also for a size that `Format` would give in kB or MB.
std::string BinarySize(double bytes) {
  constexpr std::array kUnits = {" B", " KiB", " MiB", " GiB", " TiB"};
  size_t unit = 0;
  for (; unit + 1 < kUnits.size() && bytes >= 1023.5; ++unit) bytes /= 1024;
  return FormatNumber(bytes) + kUnits[unit];
}

// What the rows of one table have in common.
struct OpColumns {
  bool show_count;
  bool decimal_sizes;  // Only if every size is exact in them.
};

void AddOpRows(const proto::OpResult& op, OpColumns columns, TextTable& table) {
  const std::string count = columns.show_count ? FormatNumber(op.count()) : "";
  const std::string time = Format(Seconds(op.seconds()));
  if (op.algorithm().empty()) return table.AddRow({op.name(), op.op(), "", "", "", count, time});
  const auto if_timed = [&](const std::string& figure) { return op.seconds() > 0 ? figure : ""; };
  const std::string size =
      columns.decimal_sizes ? Format(Bytes(op.size_bytes())) : BinarySize(op.size_bytes());
  // The bound is that of the links, so a collective within a chip has none.
  const bool bounded = op.seconds() > 0 && op.lower_bound_seconds() > 0;
  table.AddRow({op.name(), op.op(), size, absl::StrJoin(op.over(), ","), op.algorithm(), count,
                time, if_timed(Format(BytesPerSecond(op.algorithm_bytes_per_second()))),
                if_timed(Format(BytesPerSecond(op.bus_bytes_per_second()))),
                bounded ? FormatPercent(op.lower_bound_seconds() / op.seconds()) : "",
                op.bottleneck()});
  for (const proto::OpResult::Leg& leg : op.legs()) {
    if (op.legs_size() == 1) break;
    table.AddRow({"  over " + absl::AsciiStrToUpper(leg.network()), leg.op(), "", "",
                  leg.algorithm(), "", Format(Seconds(leg.seconds())), "", "", "",
                  leg.bottleneck()});
  }
}

}  // namespace

std::vector<int> LongestOps(const proto::Result& result, int most) {
  std::vector<int> shown = FirstNumbers(result.ops_size());
  std::ranges::stable_sort(shown, std::greater(), [&](int op) {
    return result.ops(op).seconds() * result.ops(op).count();
  });
  shown.resize(std::min(result.ops_size(), most));
  std::ranges::sort(shown);
  return shown;
}

std::string OpsSection(const proto::Result& result, int most_rows) {
  TextTable table({"name", "op", ">size", "over", "algorithm", ">count", ">time", ">alg bw",
                   ">bus bw", ">of bound", "bottleneck"});
  const bool show_count =
      std::ranges::any_of(result.ops(), [](const proto::OpResult& op) { return op.count() != 1; });
  const std::vector<int> shown = LongestOps(result, most_rows);
  const bool decimal_sizes = std::ranges::all_of(
      shown, [&](int op) { return std::fmod(result.ops(op).size_bytes(), 1000) == 0; });
  std::string sources;
  std::string kernel_sources;
  for (const int index : shown) {
    const proto::OpResult& op = result.ops(index);
    AddOpRows(op, {show_count, decimal_sizes}, table);
    const bool is_collective = !op.algorithm().empty();
    const bool is_long = op.seconds() * op.count() >= kLongShare * result.total_seconds();
    if (op.source().empty() || (!is_collective && !is_long)) continue;
    absl::StrAppend(is_collective ? &sources : &kernel_sources, "  ",
                    Printable(op.name() + " is " + op.source()), "\n");
  }
  const size_t hidden = result.ops_size() - shown.size();
  return absl::StrCat(
      "\nOps\n", table.Render(),
      hidden > 0
          ? absl::StrCat("  and ", Count(hidden, "shorter op"), "; --format csv lists them all\n")
          : "",
      sources.empty() ? "" : "\nWhere the collectives come from\n", sources,
      kernel_sources.empty() ? "" : "\nWhere the longest kernels come from\n", kernel_sources);
}

}  // namespace slicesim
