#include "sim/report/job_report.h"

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "sim/report/sections.h"

namespace slicesim {

std::string JobSection(const proto::JobResult& job) {
  std::string text = absl::StrCat(
      "\nJob: ", Count(job.steps(), "step"), " in ", Format(Seconds(job.expected_seconds())),
      ", goodput ", FormatPercent(job.goodput()), "; 8 runs in 10 take ",
      Format(Seconds(job.p10_seconds())), " to ", Format(Seconds(job.p90_seconds())), "\n");
  text += ShareBars({{"useful steps", job.useful_seconds()},
                     {"dispatch", job.dispatch_seconds()},
                     {"compilation", job.compile_seconds()},
                     {"checkpoints", job.checkpoint_seconds()},
                     {"lost work", job.lost_work_seconds()},
                     {"restarts", job.restart_seconds()}},
                    job.expected_seconds());
  if (job.usd() > 0) absl::StrAppend(&text, "  Cost: ", FormatUsd(job.usd()), "\n");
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
