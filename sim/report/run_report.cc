#include "sim/report/run_report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/report/csv.h"
#include "sim/report/job_report.h"
#include "sim/report/memory_section.h"
#include "sim/report/ops_table.h"
#include "sim/report/profile_section.h"
#include "sim/report/sections.h"
#include "sim/report/serve_section.h"
#include "sim/report/table.h"
#include "sim/report/train_section.h"

namespace slicesim {
namespace {

const char* TitleOfTotal(const proto::Result& result) {
  if (result.has_profile()) return "Replayed run: ";
  return result.has_train() ? "Step time: " : "Total: ";
}

// A profile's replay idles through its host copies, which keep the name that they were measured by.
double HostCopySeconds(const proto::Result& result) {
  double seconds = 0;
  for (const proto::OpResult& op : result.ops()) {
    if (result.has_profile() && op.op() == "input") seconds += op.exposed_seconds();
  }
  return seconds;
}

std::string BreakdownSection(const proto::Result& result) {
  const proto::Breakdown& parts = result.breakdown();
  const double copies = HostCopySeconds(result);
  return absl::StrCat(
      "\n", TitleOfTotal(result), Format(Seconds(result.total_seconds())),
      result.has_interval() ? " (likely " + RangeText(result.interval()) + ")\n" : "\n",
      ShareBars({{"compute", parts.compute_seconds()},
                 {"exposed ICI", parts.exposed_ici_seconds()},
                 {"exposed DCN", parts.exposed_dcn_seconds()},
                 {"host copies", copies},
                 {"idle", parts.idle_seconds() - copies}},
                result.total_seconds()));
}

std::string FlopsLine(const proto::Result& result) {
  return absl::StrCat(
      "\nFLOP/s: ", Format(Flops(result.flops_per_device()) / Seconds(result.total_seconds())),
      " on each device, ", FormatPercent(result.share_of_peak_flops()), " of the peak in bf16\n");
}

std::string EnergySection(const proto::Energy& energy) {
  std::string text = absl::StrCat("\nEnergy of the chips: ", Format(Joules(energy.joules())),
                                  energy.has_job_joules() ? " a step" : "", " at ",
                                  Format(Watts(energy.mean_watts())));
  if (energy.has_job_joules())
    absl::StrAppend(&text, "; ", Format(Joules(energy.job_joules())), " for the job");
  if (energy.has_joules_per_million_tokens())
    absl::StrAppend(&text, "; ", Format(Joules(energy.joules_per_million_tokens())),
                    " per million tokens");
  return text + "\n" + AssumedLines(energy.assumptions());
}

std::string CommunicationSection(const proto::Result& result) {
  TextTable table({"over", "network", ">size", ">time", ">exposed"});
  for (const proto::AxisTraffic& traffic : result.communication()) {
    table.AddRow({absl::StrJoin(traffic.over(), ","), traffic.crosses_dcn() ? "DCN" : "ICI",
                  Format(Bytes(traffic.size_bytes())), Format(Seconds(traffic.seconds())),
                  Format(Seconds(traffic.exposed_seconds()))});
  }
  // The table is left out where it would only repeat the table of ops.
  const bool sums_up =
      !result.communication().empty() && result.ops_size() > result.communication_size() + 2;
  return sums_up ? "\nCommunication by mesh axis\n" + table.Render() : "";
}

std::string LinksSection(const proto::Result& result) {
  TextTable table({"", "", ">", ""});
  for (const proto::LinkUse& link : result.busiest_links()) {
    table.AddRow(
        {link.kind(), link.name(), FormatPercent(link.utilization()) + " busy",
         link.alike() > 1 ? absl::StrCat("and ", FormatNumber(link.alike() - 1), " like it") : ""});
  }
  return result.busiest_links().empty() ? "" : "\nBusiest links\n" + table.Render();
}

}  // namespace

std::string ToText(const proto::Result& result) {
  std::string text = SystemLine(result.system()) + MeshLine(result.mesh());
  if (result.has_profile()) text += ProfileSection(result);
  text += BreakdownSection(result);
  if (result.has_train()) text += TrainSection(result.train());
  if (result.share_of_peak_flops() > 0) text += FlopsLine(result);
  if (result.has_serve()) text += ServeSection(result.serve());
  if (result.has_memory()) text += MemorySection(result.memory());
  if (result.has_job()) text += JobSection(result);
  if (result.has_energy()) text += EnergySection(result.energy());
  text += OpsSection(result, /*most_rows=*/result.has_profile() ? 10 : 30) +
          AssumedLines(result.assumptions());
  text += CommunicationSection(result);
  text += LinksSection(result);
  if (result.mesh().placement() == "optimized") text += JaxSection(result.mesh());
  if (result.has_serve()) text += ServeCommandSection(result.serve());
  if (!result.maxtext_flags().empty()) text += MaxTextSection(result.maxtext_flags());
  return text + AccuracySection(result.accuracy(), result.interval()) +
         FindingsSection(result.findings());
}

std::string ToTimingText(const proto::Result& result) {
  return SystemLine(result.system()) + OpsSection(result, result.ops_size()) +
         AccuracySection(result.accuracy(), result.interval()) + FindingsSection(result.findings());
}

std::string ToCsv(const proto::Result& result) {
  std::string csv =
      "name,op,count,seconds,exposed_seconds,size_bytes,over,group_size,algorithm,bottleneck,lower_"
      "bound_seconds,"
      "crosses_dcn,algorithm_bytes_per_second,bus_bytes_per_second,source";
  csv += result.has_profile() ? ",measured_seconds\n" : "\n";
  for (const proto::OpResult& op : result.ops()) {
    std::vector<CsvCell> cells = {op.name(),
                                  op.op(),
                                  op.count(),
                                  op.seconds(),
                                  op.exposed_seconds(),
                                  op.size_bytes(),
                                  absl::StrJoin(op.over(), " "),
                                  1.0 * op.group_size(),
                                  op.algorithm(),
                                  op.bottleneck(),
                                  op.lower_bound_seconds(),
                                  CsvFlag(op.crosses_dcn()),
                                  op.algorithm_bytes_per_second(),
                                  op.bus_bytes_per_second(),
                                  op.source()};
    if (result.has_profile()) cells.emplace_back(op.measured_seconds());
    csv += CsvRow(cells);
  }
  return csv;
}

}  // namespace slicesim
