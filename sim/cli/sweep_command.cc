#include <csignal>
#include <filesystem>
#include <iostream>

#include "base/errors.h"
#include "base/format.h"
#include "sim/cli/command.h"
#include "sim/cli/progress_bar.h"
#include "sim/cli/sweep_output.h"
#include "sim/search/sweep/resume.h"
#include "sim/search/sweep/sweep.h"
#include "sim/search/sweep/worker_pool.h"

namespace slicesim {
namespace {

constexpr int kMaxWorkers = 1024;

struct SweepFlags {
  std::string scenario;
  std::vector<std::string> settings;
  int workers = UsableCores();
  std::string shard = "0/1";
  bool resume = false;
  SweepOutput printing;
};

absl::StatusOr<SweepSetup> LoadSweepSetup(const SweepFlags& flags) {
  ASSIGN_OR_RETURN(const Shard shard, ParseShard(flags.shard));
  ASSIGN_OR_RETURN(const ScenarioFile file, LoadScenarioFile(flags.scenario, flags.settings));
  return SetUpSweep(file, flags.settings, shard);
}

// Opens the journal that keeps finished rows beside the output. Null if the output is not a file.
absl::StatusOr<std::unique_ptr<Journal>> OpenJournalFor(const SweepFlags& flags) {
  const std::string& output = flags.printing.output.path;
  if (std::error_code absent; std::filesystem::is_directory(output, absent))
    return BadInput(output + ": --output names a folder", "name a file in it, such as rows.csv");
  const std::string path = JournalPathFor(output);
  if (!path.empty()) return Journal::Open(path);
  if (!flags.resume) return nullptr;
  return BadInput("--resume needs a file to go on from",
                  "give the --output of the sweep that was stopped");
}

// The setup's header, with the rows that an earlier run of this sweep finished. The journal is read
// even without --resume, so that forgetting the flag loses no rows. A journal of another sweep is
// refused.
absl::StatusOr<proto::SweepResult> EarlierRows(const SweepFlags& flags, const SweepSetup& setup,
                                               Journal& journal) {
  const Output& output = flags.printing.output;
  const bool reads_output = flags.resume && output.format() == OutputFormat::kJson;
  absl::StatusOr<proto::SweepResult> sweep =
      Resume(setup.header, journal, reads_output ? output.path : "");
  if (journal.empty()) journal.Remove();
  if (sweep.ok() && !sweep->rows().empty())
    std::cerr << "Going on from " << Count(sweep->rows_size(), "finished variant") << "\n";
  return sweep;
}

absl::Status RunWithBar(const SweepSetup& setup, SweepOptions options, proto::SweepResult& sweep) {
  ProgressBar bar("Sweeping");
  options.on_progress = bar.Updater();
  return RunMissingRows(setup, options, sweep);
}

// Keeps or prints the finished rows, and then ends as Ctrl-C would have, so that a shell's loop
// stops too.
absl::Status EndInterrupted(const SweepFlags& flags, const SweepSetup& setup,
                            const Journal* journal, proto::SweepResult sweep) {
  std::cerr << "Stopped after " << FormatNumber(sweep.rows_size()) << " of "
            << Count(VariantsOfShard(sweep).size(), "variant");
  if (journal != nullptr) {
    std::cerr << ", which are kept in " << journal->path()
              << "\n  to go on: run the same command with --resume\n";
  } else {
    std::cerr << "; only those are ranked. A sweep with --output FILE can be resumed\n";
    RETURN_IF_ERROR(Conclude(setup, sweep));
    RETURN_IF_ERROR(PrintSweep(flags.printing, std::move(sweep)));
  }
  std::raise(SIGINT);
  return absl::CancelledError("the sweep is not finished");
}

absl::Status SweepCommand(const SweepFlags& flags) {
  RETURN_IF_ERROR(
      CheckDistinctOutputs({flags.printing.output.path, flags.printing.html}, flags.scenario));
  ASSIGN_OR_RETURN(const SweepSetup setup, LoadSweepSetup(flags));
  ASSIGN_OR_RETURN(const std::unique_ptr<Journal> journal, OpenJournalFor(flags));
  ASSIGN_OR_RETURN(proto::SweepResult sweep,
                   journal ? EarlierRows(flags, setup, *journal) : setup.header);
  const absl::Status ran = RunWithBar(setup, {flags.workers, journal.get()}, sweep);
  if (absl::IsCancelled(ran)) return EndInterrupted(flags, setup, journal.get(), std::move(sweep));
  RETURN_IF_ERROR(ran);
  absl::Status concluded = Conclude(setup, sweep);
  if (concluded.ok()) RETURN_IF_ERROR(PrintSweep(flags.printing, std::move(sweep)));
  if (journal) journal->Remove();
  return concluded;
}

}  // namespace

Action DeclareSweep(CLI::App& command) {
  const auto flags = std::make_shared<SweepFlags>();
  command.description("Run and rank the variants under a scenario's sweep");
  command.add_option("SCENARIO", flags->scenario, "A YAML file, or - for standard input")
      ->required();
  AddSetFlag(command, flags->settings);
  command.add_option("-j,--jobs", flags->workers, "Worker processes. Default: one for each core")
      ->check(CLI::Range(1, kMaxWorkers))
      ->option_text("N");
  command.add_option("--shard", flags->shard, "Run share K of N, with K from 0; merge joins them")
      ->option_text("K/N");
  command.add_flag("--resume", flags->resume, "Go on from the rows that were kept for --output");
  AddSweepOutputFlags(command, flags->printing);
  AddExamples(command,
              {"slicesim sweep scenarios/sweep_layouts.yaml --html layouts.html",
               "slicesim sweep scenarios/sweep_layouts.yaml --output layouts.csv --resume",
               "slicesim sweep scenarios/sweep_layouts.yaml --shard 0/4 --output shard-0.json"});
  return [flags] { return SweepCommand(*flags); };
}

}  // namespace slicesim
