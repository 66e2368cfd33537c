#include "sim/search/sweep/sweep.h"

#include "base/errors.h"
#include "sim/maxtext/maxtext_flags.h"
#include "sim/run/describe.h"
#include "sim/run/placement_search.h"
#include "sim/run/run.h"
#include "sim/search/sweep/ranking.h"
#include "sim/search/sweep/row.h"
#include "sim/search/sweep/worker_pool.h"

namespace slicesim {
namespace {

std::vector<int> MissingVariants(const proto::SweepResult& sweep) {
  std::vector<bool> done(sweep.variants());
  for (const proto::SweepRow& row : sweep.rows()) done[row.variant()] = true;
  std::vector<int> missing = VariantsOfShard(sweep);
  std::erase_if(missing, [&](int variant) { return done[variant]; });
  return missing;
}

absl::StatusOr<proto::SweepWinner> DescribeWinner(const ScenarioFile& file) {
  ASSIGN_OR_RETURN(const Scenario scenario, BuildPlacedScenario(file.spec, file.folder));
  proto::SweepWinner winner;
  *winner.mutable_system() = DescribeSystem(scenario.machine);
  *winner.mutable_mesh() = DescribeMesh(file.spec.mesh(), scenario.machine, scenario.mesh);
  if (file.spec.workload().has_serve()) return winner;
  const std::vector<std::string> flags =
      file.spec.workload().has_train()
          ? LaunchInMaxText(file.spec, scenario.machine, scenario.mesh).flags
          : MaxTextMeshFlags(file.spec.mesh(), scenario.machine, scenario.mesh);
  winner.mutable_maxtext_flags()->Add(flags.begin(), flags.end());
  return winner;
}

}  // namespace

absl::Status RunMissingRows(const SweepSetup& setup, const SweepOptions& options,
                            proto::SweepResult& sweep) {
  const std::vector<int> missing = MissingVariants(sweep);
  RecentPlans recent_plans;  // Each worker fills a copy of its own.
  const auto run = [&](int variant) {
    return RunVariant(setup, variant, recent_plans).SerializeAsString();
  };
  double done = 0;
  const auto collect = [&](int variant, const absl::StatusOr<std::string>& answer) {
    proto::SweepRow& row = *sweep.add_rows();
    if (!answer.ok()) {
      row = CrashedRow(setup, variant, answer.status().message());
    } else if (!row.ParseFromString(*answer)) {
      row = CrashedRow(setup, variant, "its worker's answer cannot be read");
    }
    if (options.on_progress) options.on_progress(++done / missing.size());
    return options.journal == nullptr ? absl::OkStatus() : options.journal->Add(row);
  };
  return RunInWorkers(missing, options.workers, run, collect);
}

absl::Status Conclude(const SweepSetup& setup, proto::SweepResult& sweep) {
  RankRows(sweep);
  if (!HasWinner(sweep) && !AllRefusedAlike(sweep)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const ScenarioFile first, setup.variants.At(sweep.rows(0).variant()).file);
  if (sweep.counts().ok() == 0) return RunScenario(first).status();
  ASSIGN_OR_RETURN(*sweep.mutable_best(), DescribeWinner(first));
  return absl::OkStatus();
}

}  // namespace slicesim
