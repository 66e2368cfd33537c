#include "sim/workload/profile/op_rows.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "sim/workload/hlo/module.h"
#include "sim/workload/hlo/op_table.h"

namespace slicesim::profile {
namespace {

// A done that finds its collective over takes less than this.
constexpr Seconds kShortestWait(1e-6);

}  // namespace

OpId OpRows::Add(Op op, const EventInfo& origin, std::optional<Kernel> kernel,
                 std::optional<int> info) {
  op.source = hlo::WithLine(origin.scope, origin.place);
  const std::string source = hlo::WithLine(hlo::WithoutNumbers(origin.scope), origin.place);
  const auto [known, is_new] = rows_by_likeness_.try_emplace(
      {op.name.substr(0, op.name.find('.')), source, op.work, kernel.value_or(Kernel()),
       op.collective, op.size.value(), op.groups},
      static_cast<OpId>(rows_.size()));
  const OpId id = known->second;
  if (is_new) {
    while (!names_.insert(op.name).second) absl::StrAppend(&op.name, "#", id);
    rows_.push_back({.kernel = kernel});
    graph_.AddOp(std::move(op));
  } else if (graph_.ops()[id].source != op.source) {
    graph_.mutable_ops()[id].source = source;
  }
  if (info) rows_[id].infos.push_back(*info);
  return id;
}

void OpRows::Record(OpId op, Seconds time) { rows_[op].all.Add(time); }

void OpRows::RecordOverlapped(OpId op, Seconds span, Seconds waited) {
  Record(op, span);
  ++rows_[op].overlapped;
  if (waited >= kShortestWait) rows_[op].awaited.Add(span);
}

// The device that comes last to a collective does not wait for the others.
std::optional<Seconds> OpRows::TransferOf(const Row& row, const Module& module) {
  if (row.overlapped > 0)
    return row.awaited.count > 0 ? std::optional(row.awaited.Mean()) : std::nullopt;
  Seconds least = row.all.Mean();
  for (const DeviceRuns& device : module.devices) {
    const Tally there = device.TallyOf(row.infos);
    if (there.count == row.all.count) least = std::min(least, there.Mean());
  }
  return least;
}

std::vector<MeasuredOp> OpRows::Finish(const Module& module) && {
  std::vector<MeasuredOp> measured;
  for (OpId id = 0; id < rows_.size(); ++id) {
    const Row& row = rows_[id];
    measured.push_back({.time = row.all.Mean(), .kernel = row.kernel});
    if (Op& op = graph_.mutable_ops()[id]; op.work == Work::kCollective) {
      measured.back().transfer = TransferOf(row, module);
    } else {
      op.stated = row.all.Mean();
    }
  }
  return measured;
}

}  // namespace slicesim::profile
