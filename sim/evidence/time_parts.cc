#include "sim/evidence/time_parts.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/errors.h"
#include "base/yaml/proto_reader.h"
#include "sim/run/run.h"

namespace slicesim {
namespace {

// A share of a run's time below which a part is only an error of rounding.
constexpr double kRoundingShare = 1e-12;
constexpr char kRecomputation[] = "recomputation";
constexpr char kWaiting[] = "waiting";

TimePart& PartNamed(const std::string& name, std::vector<TimePart>& parts) {
  const auto known = std::ranges::find(parts, name, &TimePart::name);
  return known != parts.end() ? *known : parts.emplace_back(TimePart{name});
}

double SumOf(std::span<const TimePart> parts) {
  double sum = 0;
  for (const TimePart& part : parts) sum += part.seconds;
  return sum;
}

// Only in a lowered model do the names of ops have a meaning.
std::string ComputePartOf(const proto::OpResult& op, const proto::Workload& workload) {
  if (workload.has_serve())
    return absl::StrReplaceAll(op.name().substr(0, op.name().find('/')), {{"_", " "}});
  if (!workload.has_train()) return "compute";
  if (absl::EndsWith(op.name(), ".recompute")) return kRecomputation;
  if (absl::EndsWith(op.name(), "attention")) return "attention";
  return op.name() == "optimizer" ? "optimizer" : "compute";
}

std::string PartOf(const proto::OpResult& op, const proto::Workload& workload) {
  if (op.op() == "compute") return ComputePartOf(op, workload);
  if (op.op() == "sparse_core") return "SparseCores";
  if (op.op() == "bubble" && workload.has_serve()) return "host";
  if (op.op() == "bubble") return workload.has_train() ? "pipeline bubble" : kWaiting;
  if (op.op() == "input" && workload.has_profile()) return "host copies";
  if (op.op() == "input") return workload.has_train() ? "waiting for input" : "host";
  if (op.op() == "offload" || op.op() == "reload") return "offloading";
  return absl::StrCat(op.crosses_dcn() ? "DCN traffic" : "traffic",
                      op.over().empty() ? "" : " over ", absl::StrJoin(op.over(), ", "));
}

// The time of the device that finishes last. What is recomputed counts whole, padding and all.
std::vector<TimePart> PartsByOps(const proto::Workload& workload, const proto::Result& result) {
  std::vector<TimePart> parts;
  const auto add = [&](const std::string& name, const proto::OpResult& op, double seconds) {
    if (seconds <= 0) return;
    TimePart& part = PartNamed(name, parts);
    part.seconds += seconds;
    part.by_op[op.name()] += seconds;
  };
  for (const proto::OpResult& op : result.ops()) {
    const std::string name = PartOf(op, workload);
    const double padding = op.op() == "compute" && name != kRecomputation
                               ? std::min(op.padding_seconds() * op.count(), op.exposed_seconds())
                               : 0;
    add(name, op, op.exposed_seconds() - padding);
    add("padding", op, padding);
  }
  const double waiting = result.total_seconds() - SumOf(parts);
  if (std::abs(waiting) > kRoundingShare * result.total_seconds())
    PartNamed(kWaiting, parts).seconds += waiting;
  return parts;
}

// "slow chip", "link down".
std::string FaultPartOf(proto::Fault::Kind kind) {
  return absl::StrReplaceAll(
      EnumSpelling(*proto::Fault::Kind_descriptor()->FindValueByNumber(kind)), {{"_", " "}});
}

absl::StatusOr<proto::Result> RunWithFaultsUpTo(proto::Fault::Kind last, ScenarioFile file) {
  auto& faults = *file.spec.mutable_faults();
  faults.erase(std::remove_if(faults.begin(), faults.end(),
                              [&](const proto::Fault& fault) { return fault.kind() > last; }),
               faults.end());
  file.spec.clear_job();
  return RunScenario(file);
}

void NameChangedOps(const std::map<std::string, double>& change_by_op, proto::Cause& cause) {
  constexpr int kMostNamed = 3;
  constexpr double kLeastShare = 0.05;
  std::vector<std::pair<double, std::string>> shares;
  shares.reserve(change_by_op.size());
  for (const auto& [op, change] : change_by_op) shares.emplace_back(-change / cause.seconds(), op);
  std::ranges::sort(shares);
  for (const auto& [negated_share, op] : shares) {
    if (-negated_share >= kLeastShare && cause.ops_size() < kMostNamed) cause.add_ops(op);
  }
}

proto::Cause CauseBetween(const TimePart& a, TimePart b) {
  proto::Cause cause;
  cause.set_name(a.name);
  cause.set_a_seconds(a.seconds);
  cause.set_b_seconds(b.seconds);
  cause.set_seconds(b.seconds - a.seconds);
  for (const auto& [op, seconds] : a.by_op) b.by_op[op] -= seconds;
  if (cause.seconds() != 0) NameChangedOps(b.by_op, cause);
  return cause;
}

}  // namespace

absl::StatusOr<std::vector<TimePart>> TimePartsOf(const ScenarioFile& file,
                                                  const proto::Result& result) {
  std::set<proto::Fault::Kind> kinds;
  for (const proto::Fault& fault : file.spec.faults()) kinds.insert(fault.kind());
  if (kinds.empty()) return PartsByOps(file.spec.workload(), result);
  ASSIGN_OR_RETURN(const proto::Result healthy,
                   RunWithFaultsUpTo(proto::Fault::KIND_UNSPECIFIED, file));
  std::vector<TimePart> parts = PartsByOps(file.spec.workload(), healthy);
  for (const proto::Fault::Kind kind : kinds) {
    ASSIGN_OR_RETURN(const proto::Result damaged,
                     kind == *kinds.rbegin() ? result : RunWithFaultsUpTo(kind, file));
    parts.push_back({FaultPartOf(kind), damaged.total_seconds() - SumOf(parts)});
  }
  return parts;
}

std::vector<TimePart> TimePartsOf(const proto::JobResult& job, std::span<const TimePart> step) {
  std::vector<TimePart> parts = {{"checkpoints", job.checkpoint_seconds()},
                                 {"lost work", job.lost_work_seconds()},
                                 {"restarts", job.restart_seconds()},
                                 {"compilation", job.compile_seconds()}};
  for (const TimePart& part : step) parts.push_back({part.name, part.seconds * job.steps()});
  parts.push_back({"hosts", job.expected_seconds() - SumOf(parts)});
  return parts;
}

std::vector<proto::Cause> CausesBetween(std::span<const TimePart> a, std::span<const TimePart> b) {
  std::vector<TimePart> before(a.begin(), a.end());
  std::vector<TimePart> after(b.begin(), b.end());
  for (const TimePart& part : b) PartNamed(part.name, before);
  const double rounding = kRoundingShare * std::max(SumOf(a), SumOf(b));
  std::vector<proto::Cause> causes;
  for (const TimePart& part : before) {
    proto::Cause cause = CauseBetween(part, PartNamed(part.name, after));
    if (std::abs(cause.seconds()) > rounding) causes.push_back(std::move(cause));
  }
  std::ranges::stable_sort(causes, std::greater(),
                           [](const proto::Cause& cause) { return std::abs(cause.seconds()); });
  return causes;
}

}  // namespace slicesim
