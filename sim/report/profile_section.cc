#include "sim/report/profile_section.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/format.h"
#include "sim/report/sections.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

constexpr int kMostShortfallRows = 10;

std::string MeasuredStep(const proto::ProfileResult& profile) {
  const proto::ProfileResult::Step& step = profile.step();
  const double total =
      profile.measured_seconds() + step.other_modules_seconds() + step.gap_seconds();
  return absl::StrCat("\nProfile: ", Printable(profile.module()), ", ",
                      Count(profile.runs(), "run"), " on ", Count(profile.devices(), "device"),
                      "; the median takes ", Format(Seconds(profile.measured_seconds())),
                      "\nMeasured step: ", Format(Seconds(total)), "\n",
                      ShareBars({{"compute", step.compute_seconds()},
                                 {"exposed collectives", step.exposed_collective_seconds()},
                                 {"host copies", step.host_copy_seconds()},
                                 {"idle in the run", step.idle_seconds()},
                                 {"other modules", step.other_modules_seconds()},
                                 {"gap between steps", step.gap_seconds()}},
                                total));
}

// The end of a name stack says the most.
std::string EndOfSource(const std::string& source) {
  constexpr size_t kWidth = 48;
  if (source.size() <= kWidth) return source;
  const size_t cut = std::min(source.find('/', source.size() - kWidth), source.rfind('/'));
  return cut == std::string::npos ? source : "..." + source.substr(cut);
}

// Of the kernels that have no row among the shortfalls.
std::string UnratedLine(const proto::Result& result) {
  std::set<std::string> rated;
  for (const auto& op : result.profile().shortfalls()) rated.insert(op.name());
  double total = 0;
  std::pair<double, std::string> longest;
  for (const proto::OpResult& op : result.ops()) {
    if (op.op() != "compute" || rated.contains(op.name())) continue;
    total += op.count() * op.measured_seconds();
    longest = std::max(longest, {op.count() * op.measured_seconds(), op.name()});
  }
  if (total < 0.01 * result.profile().measured_seconds()) return "";
  return absl::StrCat("  The profile does not count the work of another ", Format(Seconds(total)),
                      ", such as ", Printable(longest.second), "\n");
}

std::string ShortfallTable(const proto::Result& result) {
  TextTable table(
      {"name", ">count", ">measured", ">hardware", ">ratio", ">lost", "limit", "source"});
  const auto& shortfalls = result.profile().shortfalls();
  for (int index = 0; index < std::min(shortfalls.size(), kMostShortfallRows); ++index) {
    const proto::ProfileResult::Shortfall& op = shortfalls[index];
    const double lost = op.count() * (op.measured_seconds() - op.expected_seconds());
    const auto row = std::ranges::find(result.ops(), op.name(), &proto::OpResult::name);
    table.AddRow({op.name(), FormatNumber(op.count()), Format(Seconds(op.measured_seconds())),
                  Format(Seconds(op.expected_seconds())),
                  absl::StrFormat("%.2f", op.measured_seconds() / op.expected_seconds()),
                  lost > 0 ? Format(Seconds(lost)) : "", op.limit(), EndOfSource(row->source())});
  }
  return shortfalls.empty() ? "" : "\nLargest shortfalls\n" + table.Render();
}

}  // namespace

std::string ProfileSection(const proto::Result& result) {
  return MeasuredStep(result.profile()) + ShortfallTable(result) + UnratedLine(result);
}

}  // namespace slicesim
