#include "sim/search/sweep/row.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "sim/search/evaluate.h"
#include "sim/search/sweep/limits.h"
#include "sim/workload/workload.h"

namespace slicesim {
namespace {

proto::SweepRow StartRow(int index, const Variant& variant) {
  proto::SweepRow row;
  row.set_variant(index);
  row.mutable_set()->Add(variant.set.begin(), variant.set.end());
  return row;
}

// `Figures` is of a training step or of a server.
template <typename Figures>
absl::StatusOr<double> CostScoreOf(const Figures& figures) {
  if (figures.usd_per_million_tokens() > 0) return figures.usd_per_million_tokens();
  return BadInput("the machine has no price to rank by", "set hardware.usd_per_chip_hour");
}

absl::StatusOr<double> EnergyScoreOf(const proto::Result& result) {
  if (!result.has_energy()) {
    return BadInput(absl::StrCat("the power of ", result.system().generation(), " is not known"),
                    "set hardware.power.idle and hardware.power.busy");
  }
  const proto::Energy& energy = result.energy();
  if (energy.has_joules_per_million_tokens()) return energy.joules_per_million_tokens();
  return result.has_job() ? energy.job_joules() / result.job().steps() : energy.joules();
}

absl::StatusOr<double> ScoreOf(const proto::Result& result, const std::string& objective) {
  const double goodput = result.has_job() ? result.job().goodput() : 1;
  if (objective == "time") return TimeScoreOf(result.total_seconds(), result.job());
  if (objective == "energy") return EnergyScoreOf(result);
  if (result.has_serve() && objective == "cost") return CostScoreOf(result.serve());
  if (result.has_serve()) return result.serve().output_tokens_per_second();
  if (!result.has_train()) return BadInput("the workload has no tokens", "use the objective time");
  if (objective == "throughput") return result.train().tokens_per_second() * goodput;
  ASSIGN_OR_RETURN(const double usd, CostScoreOf(result.train()));
  return usd / goodput;
}

const char* LargestPartOf(const proto::Breakdown& breakdown) {
  using Part = std::pair<const char*, double>;
  return std::ranges::max(
             {Part{"compute", breakdown.compute_seconds()},
              Part{"ici", breakdown.exposed_ici_seconds()},
              Part{"dcn", breakdown.exposed_dcn_seconds()}, Part{"idle", breakdown.idle_seconds()}},
             {}, &Part::second)
      .first;
}

void NameExposedAxes(const proto::Result& result, proto::SweepRow& row) {
  const auto longest =
      std::ranges::max_element(result.communication(), {}, &proto::AxisTraffic::exposed_seconds);
  if (longest != result.communication().end() && longest->exposed_seconds() > 0)
    *row.mutable_exposed_over() = longest->over();
}

absl::Status AddFigures(const proto::Result& result, const std::string& objective,
                        proto::SweepRow& row) {
  ASSIGN_OR_RETURN(const double score, ScoreOf(result, objective));
  row.set_score(score);
  row.set_bottleneck(LargestPartOf(result.breakdown()));
  NameExposedAxes(result, row);
  row.set_chips(result.system().chips());
  *row.mutable_mesh() = result.mesh();
  row.set_total_seconds(result.total_seconds());
  *row.mutable_breakdown() = result.breakdown();
  if (result.has_train()) *row.mutable_train() = result.train();
  if (result.has_job()) *row.mutable_job() = result.job();
  if (result.has_energy()) *row.mutable_energy() = result.energy();
  if (result.has_accuracy()) *row.mutable_accuracy() = result.accuracy();
  *row.mutable_maxtext_flags() = result.maxtext_flags();
  if (result.has_interval()) *row.mutable_interval() = result.interval();
  row.set_tight(!result.has_serve() && result.memory().verdict() == "tight");
  row.set_generation(result.system().generation());
  *row.mutable_findings() = result.findings();
  const auto too_large = std::ranges::find(row.findings(), kOutOfMemory, &proto::Finding::code);
  const bool fits = too_large == row.findings().end();
  row.set_status(fits ? kRowOk : kRowOutOfMemory);
  if (!fits) row.set_reason(too_large->message());
  return absl::OkStatus();
}

void AddServer(const proto::Result& result, const proto::LatencyLimits& limits,
               proto::SweepRow& row) {
  *row.mutable_serve() = result.serve();
  row.set_reason(BrokenLimits(limits, result));
  if (!row.reason().empty()) row.set_status(kRowOverLimit);
}

}  // namespace

double TimeScoreOf(double total_seconds, const proto::JobResult& job) {
  if (job.tokens() > 0) return job.expected_seconds();
  return job.goodput() > 0 ? total_seconds / job.goodput() : total_seconds;
}

proto::SweepRow RunVariant(const SweepSetup& setup, int index, RecentPlans& recent_plans) {
  constexpr int kProgramFailed = 4;
  Variant variant = setup.variants.At(index);
  proto::SweepRow row = StartRow(index, variant);
  const absl::StatusOr<proto::Result> result =
      variant.file.ok()
          ? Evaluate(std::move(variant.file->spec), variant.file->folder, &recent_plans)
          : variant.file.status();
  const absl::Status status =
      result.ok() ? AddFigures(*result, setup.header.objective(), row) : result.status();
  if (status.ok() && result->has_serve()) AddServer(*result, setup.limits, row);
  if (!status.ok()) {
    row.set_status(ExitCode(status) == kProgramFailed ? kRowCrashed : kRowRefused);
    row.set_reason(OnOneLine(status));
  }
  return row;
}

proto::SweepRow CrashedRow(const SweepSetup& setup, int index, absl::string_view reason) {
  proto::SweepRow row = StartRow(index, setup.variants.At(index));
  row.set_status(kRowCrashed);
  row.set_reason(std::string(reason));
  return row;
}

}  // namespace slicesim
