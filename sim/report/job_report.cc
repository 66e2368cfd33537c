#include "sim/report/job_report.h"

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "sim/report/sections.h"

namespace slicesim {
namespace {

// A figure of the job, taken to err by the same factors as its step: "16 d to 24 d".
template <typename Formatter>
std::string ModelsRange(const proto::Result& result, double figure, const Formatter& format) {
  const double scale = figure / result.total_seconds();
  return absl::StrCat(format(scale * result.interval().low_seconds()), " to ",
                      format(scale * result.interval().high_seconds()));
}

std::string RangeAndCostLines(const proto::Result& result) {
  const proto::JobResult& job = result.job();
  const auto time = [](double seconds) { return Format(Seconds(seconds)); };
  const bool errs = result.interval().high_seconds() > result.interval().low_seconds();
  std::string text;
  if (errs) {
    absl::StrAppend(&text, "  Range: ", ModelsRange(result, job.expected_seconds(), time),
                    ", by the model's error on a step\n");
  }
  absl::StrAppend(&text, "  Luck: by failures alone, without the model's error, 8 runs in 10 take ",
                  time(job.p10_seconds()), " to ", time(job.p90_seconds()), "\n");
  if (job.usd() == 0) return text;
  return absl::StrCat(
      text, "  Cost: ", RoundUsd(job.usd()),
      errs ? "; " + ModelsRange(result, job.usd(), RoundUsd) + " by the model's error" : "", "\n");
}

}  // namespace

std::string JobSection(const proto::Result& result) {
  const proto::JobResult& job = result.job();
  std::string text = absl::StrCat("\nJob: ", Count(job.steps(), "step"), " in ",
                                  Format(Seconds(job.expected_seconds())), ", goodput ",
                                  FormatPercent(job.goodput()), "\n");
  text += ShareBars({{"useful steps", job.useful_seconds()},
                     {"dispatch", job.dispatch_seconds()},
                     {"compilation", job.compile_seconds()},
                     {"checkpoints", job.checkpoint_seconds()},
                     {"lost work", job.lost_work_seconds()},
                     {"restarts", job.restart_seconds()}},
                    job.expected_seconds());
  text += RangeAndCostLines(result);
  absl::StrAppend(&text, "  Failures: ", FormatNumber(job.expected_failures()),
                  " expected, one every ", Format(Seconds(job.mean_seconds_between_failures())),
                  "; a restart takes ", Format(Seconds(job.seconds_per_restart())), "\n");
  absl::StrAppend(&text, "  Checkpoints: every ", Count(job.checkpoint_every(), "step"),
                  ", with a pause of ", Format(Seconds(job.checkpoint_pause_seconds())),
                  "; the best is every ", FormatNumber(job.best_checkpoint_every()),
                  ", for a goodput of ", FormatPercent(job.best_goodput()), "\n");
  if (job.cache_saves_seconds_per_restart() > 0) {
    absl::StrAppend(&text, "  A compilation cache (JAX_COMPILATION_CACHE_DIR) saves ",
                    Format(Seconds(job.cache_saves_seconds_per_restart())),
                    " on each restart, and ", Format(Seconds(job.cache_saves_seconds())),
                    " in all\n");
  }
  return text + AssumedLines(job.assumptions());
}

}  // namespace slicesim
