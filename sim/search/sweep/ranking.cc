#include "sim/search/sweep/ranking.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "sim/maxtext/maxtext_flags.h"
#include "sim/run/trust/tell_apart.h"
#include "sim/search/sweep/row.h"
#include "sim/workload/serve/engine_gaps.h"

namespace slicesim {
namespace {

bool ForbidsRunning(const proto::Finding& finding) {
  return finding.code() == kMaxTextRefuses || finding.code() == kEngineRefuses;
}

int StandingOf(const proto::SweepRow& row) {
  const std::string& status = row.status();
  if (status == kRowOk) return std::ranges::any_of(row.findings(), ForbidsRunning) ? 1 : 0;
  if (status == kRowOverLimit) return 2;
  return status == kRowOutOfMemory ? 3 : status == kRowRefused ? 4 : 5;
}

void CountRows(proto::SweepResult& sweep) {
  const auto count = [&](const char* status) {
    return static_cast<int>(std::ranges::count(sweep.rows(), status, &proto::SweepRow::status));
  };
  proto::SweepCounts& counts = *sweep.mutable_counts();
  counts.set_ok(count(kRowOk));
  counts.set_over_limit(count(kRowOverLimit));
  counts.set_out_of_memory(count(kRowOutOfMemory));
  counts.set_refused(count(kRowRefused));
  counts.set_crashed(count(kRowCrashed));
}

double TokensOf(const proto::SweepRow& row) {
  return row.job().tokens() > 0 ? row.job().tokens() : row.train().tokens_per_step();
}

// A step of fewer tokens is no quicker way to train. Scores are made anew from the rows' figures,
// so that merged shards rank as the whole sweep does.
void ScoreEqualWork(proto::SweepResult& sweep) {
  std::set<double> tokens;
  for (const proto::SweepRow& row : sweep.rows()) {
    if (row.has_train()) tokens.insert(TokensOf(row));
  }
  if (tokens.size() < 2) return;
  sweep.set_equal_work_tokens(*tokens.rbegin());
  for (proto::SweepRow& row : *sweep.mutable_rows()) {
    if (row.has_train())
      row.set_score(TimeScoreOf(row.total_seconds(), row.job()) * *tokens.rbegin() / TokensOf(row));
  }
}

}  // namespace

void RankRows(proto::SweepResult& sweep) {
  if (sweep.objective() == "time") ScoreEqualWork(sweep);
  const bool more_is_better = sweep.objective() == "throughput";
  auto& rows = *sweep.mutable_rows();
  const auto key = [&](const proto::SweepRow* row) {
    return std::tuple(StandingOf(*row), more_is_better ? -row->score() : row->score(),
                      row->variant());
  };
  std::sort(rows.pointer_begin(), rows.pointer_end(),
            [&](const auto* a, const auto* b) { return key(a) < key(b); });
  CountRows(sweep);
  for (int place = 0; place < sweep.counts().ok(); ++place) {
    double low = rows[0].score();
    double high = rows[place].score();
    if (more_is_better) std::swap(low, high);
    // If the best row takes no time, there is no ratio to give.
    rows[place].set_behind_best(low > 0 ? high / low - 1 : 0);
    rows[place].set_tied_with_best(
        place > 0 && rows[place].has_interval() &&
        !CanTellApart(rows[0], rows[place], 1 + rows[place].behind_best()));
  }
}

bool HasWinner(const proto::SweepResult& sweep) {
  return !sweep.rows().empty() && StandingOf(sweep.rows(0)) == 0;
}

bool AllRefusedAlike(const proto::SweepResult& sweep) {
  return sweep.variants() > 1 && sweep.counts().refused() == sweep.variants() &&
         std::ranges::count(sweep.rows(), sweep.rows(0).reason(), &proto::SweepRow::reason) ==
             sweep.variants();
}

}  // namespace slicesim
