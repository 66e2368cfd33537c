#include "sim/evidence/compare.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/version.h"
#include "sim/evidence/changed_inputs.h"
#include "sim/evidence/time_parts.h"
#include "sim/run/run.h"
#include "sim/run/trust/tell_apart.h"

namespace slicesim {
namespace {

using MemoryChange = proto::Comparison::MemoryPart;

std::vector<MemoryChange> ChangedMemory(const proto::Result& a, const proto::Result& b) {
  if (!a.has_memory() || !b.has_memory()) return {};
  std::map<std::string, MemoryChange> by_name;
  for (const proto::Memory::Part& part : a.memory().parts())
    by_name[part.name()].set_a_bytes(part.bytes());
  for (const proto::Memory::Part& part : b.memory().parts())
    by_name[part.name()].set_b_bytes(part.bytes());
  std::vector<MemoryChange> changes;
  for (auto& [name, change] : by_name) {
    change.set_name(name);
    if (change.a_bytes() != change.b_bytes()) changes.push_back(change);
  }
  std::ranges::stable_sort(changes, std::greater(), [](const MemoryChange& change) {
    return std::abs(change.b_bytes() - change.a_bytes());
  });
  return changes;
}

// Above 0 and finite, unless one of them takes no time.
double TimeRatioForEqualWork(const proto::Comparison& comparison) {
  if (comparison.a_seconds() == comparison.b_seconds()) return 1 / comparison.work_ratio();
  return comparison.b_seconds() / comparison.a_seconds() / comparison.work_ratio();
}

bool IsTie(double ratio) { return std::abs(ratio - 1) < 1e-9; }

bool AreOfOneKind(const proto::Result& a, const proto::Result& b) {
  return a.has_train() == b.has_train() && a.has_serve() == b.has_serve();
}

bool BothHaveJobs(const proto::Comparison& comparison) {
  return comparison.a().has_job() && comparison.b().has_job();
}

// "takes 12.0% less time than A".
std::string Against(const char* other, double ratio) {
  if (IsTie(ratio)) return absl::StrCat("takes as long as ", other);
  if (std::isinf(ratio)) return absl::StrCat("takes time where ", other, " takes none");
  if (ratio >= 2) return absl::StrCat("takes ", FormatNumber(ratio), " times as long as ", other);
  return absl::StrCat("takes ", FormatPercent(std::abs(ratio - 1)), ratio < 1 ? " less" : " more",
                      " time than ", other);
}

// A job's failures, checkpoints and hosts can undo what its step gains, so it is judged first.
std::string WhichJobIsFaster(const proto::Comparison& comparison) {
  const Seconds a(comparison.a().job().expected_seconds());
  const Seconds b(comparison.b().job().expected_seconds());
  if (std::min(a, b) == Seconds(0)) return "";
  const double work = comparison.job_work_ratio();
  const std::string against = Against("A's", b / a / work);
  const std::string times = absl::StrCat(Format(b), " against ", Format(a));
  if (work == 1) return absl::StrCat("B's job ", against, IsTie(b / a) ? "" : ": " + times, ". ");
  const char* unit = comparison.a().has_train() && comparison.b().has_train() ? "tokens" : "steps";
  return absl::StrCat("For equal ", unit, ", B's job ", against, ". It has ", FormatNumber(work),
                      " times the ", unit, ", and takes ", times, ". ");
}

std::string WhichIsFaster(const proto::Comparison& comparison) {
  const double ratio = TimeRatioForEqualWork(comparison);
  const std::string claim =
      BothHaveJobs(comparison) ? "B's step " + Against("A's", ratio) : "B " + Against("A", ratio);
  const proto::Result& a = comparison.a();
  const proto::Result& b = comparison.b();
  if (!AreOfOneKind(a, b))
    return absl::StrCat(claim, ", but they are of different kinds and not equal work.");
  if (comparison.work_ratio() == 1) return claim + ".";
  return absl::StrCat("For equal tokens, ", claim, ". The steps are not equal work: A's has ",
                      Count(a.train().tokens_per_step(), "token"), " and B's ",
                      FormatNumber(b.train().tokens_per_step()), ".");
}

// Whether a key leaves the program as it is, and at most sets how fast a part of it goes.
bool KeepsTheProgram(const proto::Comparison::Input& input) {
  const std::string& path = input.path();
  const auto under = [&](const char* start) { return absl::StartsWith(path, start); };
  if (under("hardware.")) return !under("hardware.model") && !under("hardware.calibration");
  return under("faults") || under("job.") ||
         under("workload.train.input_tokens_per_second_per_host") ||
         (under("workload.ops[") && absl::EndsWith(path, "].time"));
}

// Two runs of one program err alike in all that they share, so only the causes can be wrong, each
// by as large a share as a whole run. Their sum is sure unless they nearly cancel.
bool FollowsFromTheInputs(const proto::Comparison& comparison) {
  if (!std::ranges::all_of(comparison.inputs(), KeepsTheProgram)) return false;
  double gains = 0;
  double losses = 0;
  for (const proto::Cause& cause : comparison.causes())
    (cause.seconds() < 0 ? gains : losses) += std::abs(cause.seconds());
  const auto error_factor = [](const proto::Result& run) {
    return run.has_interval() ? run.interval().high_seconds() / run.total_seconds() : 1;
  };
  return std::max(gains, losses) > std::min(gains, losses) * std::max(error_factor(comparison.a()),
                                                                      error_factor(comparison.b()));
}

std::string WhetherTheModelCanTell(const proto::Comparison& comparison) {
  if (IsTie(TimeRatioForEqualWork(comparison))) return "";
  if (!comparison.a().has_interval() && !comparison.b().has_interval())
    return " Neither has an interval, so no error is allowed for.";
  if (FollowsFromTheInputs(comparison)) {
    return " Both run the same program, so the model's error bears on the size of the difference, "
           "not on which is faster.";
  }
  return absl::StrCat(BothHaveJobs(comparison) ? " The steps' difference" : " The difference",
                      comparison.resolved()
                          ? " is more than the model's error."
                          : " is within the model's error: measure both to be sure.");
}

std::string WhyItCannotRun(const char* name, const proto::Result& result) {
  if (result.has_memory() && result.memory().peak_bytes() > result.memory().usable_bytes())
    return absl::StrCat(" ", name, " does not fit in HBM.");
  if (std::ranges::count(result.findings(), "maxtext_refuses", &proto::Finding::code) > 0)
    return absl::StrCat(" MaxText refuses ", name, ".");
  return "";
}

double ServedTokens(const proto::Result& run) {
  return std::round(run.serve().output_tokens_per_second() * run.total_seconds());
}

std::string HowServersDiffer(const proto::ServeResult& a, const proto::ServeResult& b) {
  const auto both = [](double of_a, double of_b) {
    return absl::StrCat(Format(Seconds(of_b)), " against ", Format(Seconds(of_a)));
  };
  return absl::StrCat(
      "B serves ", FormatNumber(b.output_tokens_per_second()),
      " output tokens a second against A's ", FormatNumber(a.output_tokens_per_second()),
      ". Its median TTFT is ", both(a.ttft().median_seconds(), b.ttft().median_seconds()),
      a.has_decode_step() && b.has_decode_step()
          ? ", and its median TPOT " + both(a.tpot().median_seconds(), b.tpot().median_seconds())
          : "",
      ".");
}

// Well below its capacity, a server finishes when the arrivals do, however fast it is.
bool KeepsUp(const proto::ServeResult& server) {
  constexpr double kMostLoad = 0.9;
  return server.requests_per_second() < kMostLoad * server.capacity_requests_per_second();
}

std::string WhatThroughputsShow(const proto::Comparison& comparison) {
  const proto::ServeResult& a = comparison.a().serve();
  const proto::ServeResult& b = comparison.b().serve();
  if (KeepsUp(a) && KeepsUp(b)) {
    return absl::StrCat(
        " Both keep up with their requests, so arrivals set the total times, and a faster server "
        "only runs more and smaller steps. At most, B can take ",
        FormatNumber(b.capacity_requests_per_second()), " requests a second against A's ",
        FormatNumber(a.capacity_requests_per_second()),
        ". To see why, compare them with all requests sent at once.");
  }
  return comparison.resolved() || IsTie(TimeRatioForEqualWork(comparison))
             ? ""
             : " The model cannot tell their throughputs apart.";
}

void JudgeServers(proto::Comparison& comparison) {
  const proto::Result& a = comparison.a();
  const proto::Result& b = comparison.b();
  const double ratio = TimeRatioForEqualWork(comparison);
  comparison.set_resolved(!IsTie(ratio) && CanTellApart(a, b, ratio));
  comparison.set_verdict(absl::StrCat(HowServersDiffer(a.serve(), b.serve()),
                                      WhatThroughputsShow(comparison), WhyItCannotRun("A", a),
                                      WhyItCannotRun("B", b)));
}

void Judge(proto::Comparison& comparison) {
  const proto::Result& a = comparison.a();
  const proto::Result& b = comparison.b();
  if (a.has_serve() && b.has_serve()) return JudgeServers(comparison);
  const double ratio = TimeRatioForEqualWork(comparison);
  comparison.set_resolved(!IsTie(ratio) &&
                          (FollowsFromTheInputs(comparison) || CanTellApart(a, b, ratio)));
  comparison.set_verdict(absl::StrCat(WhichJobIsFaster(comparison), WhichIsFaster(comparison),
                                      WhetherTheModelCanTell(comparison), WhyItCannotRun("A", a),
                                      WhyItCannotRun("B", b)));
}

template <typename Message>
void MoveInto(std::vector<Message> messages, google::protobuf::RepeatedPtrField<Message>* field) {
  for (Message& message : messages) field->Add(std::move(message));
}

double WorkRatio(const proto::Result& a, const proto::Result& b) {
  if (a.has_serve() && b.has_serve()) return ServedTokens(b) / ServedTokens(a);
  if (a.has_train() && b.has_train())
    return b.train().tokens_per_step() / a.train().tokens_per_step();
  return 1;
}

// Jobs of equal tokens count as equal work, though each is rounded up to whole steps.
double JobWorkRatio(const proto::Comparison& comparison) {
  const proto::Result& a = comparison.a();
  const proto::Result& b = comparison.b();
  if (!AreOfOneKind(a, b)) return 1;
  if (a.job().tokens() > 0 && b.job().tokens() > 0) return b.job().tokens() / a.job().tokens();
  return comparison.work_ratio() * b.job().steps() / a.job().steps();
}

// None if the work is equal already.
std::vector<proto::Cause> CausesForEqualWork(std::span<const TimePart> a, std::vector<TimePart> b,
                                             double work_ratio) {
  if (work_ratio == 1) return {};
  for (TimePart& part : b) {
    part.seconds /= work_ratio;
    for (auto& [op, seconds] : part.by_op) seconds /= work_ratio;
  }
  return CausesBetween(a, b);
}

void AddJobCauses(std::span<const TimePart> a_step, std::span<const TimePart> b_step,
                  proto::Comparison& comparison) {
  const std::vector<TimePart> a = TimePartsOf(comparison.a().job(), a_step);
  const std::vector<TimePart> b = TimePartsOf(comparison.b().job(), b_step);
  comparison.set_job_work_ratio(JobWorkRatio(comparison));
  MoveInto(CausesBetween(a, b), comparison.mutable_job_causes());
  MoveInto(CausesForEqualWork(a, b, comparison.job_work_ratio()),
           comparison.mutable_equal_work_job_causes());
}

}  // namespace

absl::StatusOr<proto::Comparison> CompareRuns(const NamedScenario& a, const NamedScenario& b) {
  proto::Comparison comparison;
  comparison.set_slicesim_version(Version());
  comparison.set_a_name(a.name);
  comparison.set_b_name(b.name);
  ASSIGN_OR_RETURN(*comparison.mutable_a(), RunNamedScenario(a));
  ASSIGN_OR_RETURN(*comparison.mutable_b(), RunNamedScenario(b));
  comparison.set_a_seconds(comparison.a().total_seconds());
  comparison.set_b_seconds(comparison.b().total_seconds());
  comparison.set_work_ratio(WorkRatio(comparison.a(), comparison.b()));

  ASSIGN_OR_RETURN(const std::vector<TimePart> a_parts, TimePartsOf(a.file, comparison.a()));
  ASSIGN_OR_RETURN(const std::vector<TimePart> b_parts, TimePartsOf(b.file, comparison.b()));
  MoveInto(CausesBetween(a_parts, b_parts), comparison.mutable_causes());
  MoveInto(CausesForEqualWork(a_parts, b_parts, comparison.work_ratio()),
           comparison.mutable_equal_work_causes());
  if (BothHaveJobs(comparison)) AddJobCauses(a_parts, b_parts, comparison);
  MoveInto(ChangedInputs(a.file, b.file), comparison.mutable_inputs());
  MoveInto(ChangedMemory(comparison.a(), comparison.b()), comparison.mutable_memory());
  Judge(comparison);
  return comparison;
}

}  // namespace slicesim
