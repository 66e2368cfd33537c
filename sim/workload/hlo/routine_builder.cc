#include "sim/workload/hlo/routine_builder.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "sim/workload/hlo/communication.h"
#include "sim/workload/hlo/cpu_idioms.h"
#include "sim/workload/hlo/trip_count.h"

namespace slicesim::hlo {
namespace {

constexpr int kNoStep = -1;
// Edges take memory too, so a step that waits for many counts as several.
constexpr double kWaitsPerExecution = 8;

using Steps = absl::InlinedVector<int, 4>;

class RoutineBuilder {
 public:
  RoutineBuilder(const Lowering& lowering, int computation, const std::vector<Routine>& routines)
      : lowering_(lowering),
        index_(computation),
        computation_(lowering.module.computations[computation]),
        routines_(routines) {}

  absl::StatusOr<Routine> Build() && {
    for (const Instruction& instruction : computation_.instructions) {
      if (IsDcnTransfer(instruction)) NoteDcnBuffer(instruction);
    }
    for (int index = 0; index < computation_.size(); ++index) {
      const Instruction& instruction = computation_[index];
      pending_ = WaitsOf(instruction);
      beside_ = instruction.half == Half::kStart;
      RETURN_IF_ERROR(Lower(index));
      ends_.push_back(Settle());
      if (!beside_) latest_ = ends_.back();
      if (const absl::Status limits = CheckLimits(); !limits.ok())
        return AtInstruction(lowering_.module, instruction, limits);
    }
    JoinLooseEnds();
    return std::move(routine_);
  }

 private:
  // A send and a recv that share a rendezvous are one collective.
  struct DcnTransfer {
    Bytes size;
    std::optional<int> end;
  };

  void NoteDcnBuffer(const Instruction& transfer) {
    Bytes& size = dcn_transfers_[RendezvousOf(transfer)].size;
    size = std::max(size, SizeOf(TupleElement(transfer.shape, 0)));
  }

  Steps WaitsOf(const Instruction& instruction) const {
    if (lowering_.in_order) return {latest_};
    if (instruction.opcode == "get-tuple-element") {
      const Instruction& tuple = computation_.Operand(instruction, 0);
      if (tuple.opcode == "tuple" && instruction.index >= 0 &&
          instruction.index < std::ssize(tuple.operands)) {
        return {ends_[tuple.operands[instruction.index]]};
      }
    }
    Steps waits;
    for (const int operand : instruction.operands) waits.push_back(ends_[operand]);
    for (const int earlier : instruction.control_predecessors) waits.push_back(ends_[earlier]);
    return waits;
  }

  absl::Status Lower(int index) {
    const Instruction& instruction = computation_[index];
    if (instruction.half == Half::kDone) AwaitStart(instruction);
    if (instruction.role == Role::kFree || lowering_.kernels.IsPrefetch(computation_, instruction))
      return absl::OkStatus();
    switch (instruction.role) {
      case Role::kTransfer:
        return LowerTransfer(instruction);
      case Role::kCall:
        Call({instruction.callees[0]});
        return absl::OkStatus();
      case Role::kWhile:
        LowerLoop(instruction);
        return absl::OkStatus();
      case Role::kConditional:
        lowering_.caveats.Note(Caveat::kBranch, instruction);
        Call({std::ranges::max(instruction.callees, {},
                               [&](int branch) { return routines_[branch].weight; })});
        return absl::OkStatus();
      case Role::kFree:
      case Role::kStreaming:
      case Role::kMatmul:
      case Role::kFusion:
      case Role::kCollective:
      case Role::kOpaque:
        break;
    }
    return LowerKernel(index);
  }

  void AwaitStart(const Instruction& done) {
    int start = done.operands[0];
    // An update names the start before it.
    while (computation_[start].opcode == done.opcode && computation_[start].half == Half::kWhole &&
           computation_[start].role == Role::kFree && !computation_[start].operands.empty()) {
      start = computation_[start].operands[0];
    }
    if (!IsDcnTransfer(computation_[start])) return pending_.push_back(ends_[start]);
    if (done.opcode != "recv") return;  // The end of a send only frees its buffer.
    const std::optional<int> end = dcn_transfers_[RendezvousOf(computation_[start])].end;
    end ? pending_.push_back(*end)
        : lowering_.caveats.Note(Caveat::kHostTransfer, computation_[start]);
  }

  absl::Status LowerTransfer(const Instruction& instruction) {
    beside_ = true;
    if (!IsDcnTransfer(instruction)) {
      lowering_.caveats.Note(Caveat::kHostTransfer, instruction);
    } else if (instruction.opcode == "send") {
      DcnTransfer& transfer = dcn_transfers_[RendezvousOf(instruction)];
      ASSIGN_OR_RETURN(std::vector<Op> ops,
                       lowering_.collectives.LowerDcnTransfer(instruction, transfer.size));
      for (Op& op : ops) Run(std::move(op), instruction);
      transfer.end = Settle();
    }
    return absl::OkStatus();
  }

  void LowerLoop(const Instruction& loop) {
    std::optional<double> trips = TripCount(lowering_.module, computation_, loop);
    if (!trips && !lowering_.trip_count) lowering_.caveats.Note(Caveat::kTripCount, loop);
    if (trips && IsRolledThreefry(loop, *trips)) {
      lowering_.caveats.Note(Caveat::kRolledRandom, loop);
      if (lowering_.inflation == Inflation::kUndo) return;
    }
    Call({loop.callees[1]});
    Call(loop.callees, trips.value_or(lowering_.trip_count.value_or(1)));
  }

  absl::Status LowerKernel(int index) {
    const Instruction& instruction = computation_[index];
    ASSIGN_OR_RETURN(const Contents contents, lowering_.kernels.ContentsOf({index_, index}));
    if (contents.collectives.empty()) {
      RunLoneKernel(index, contents);
      return absl::OkStatus();
    }
    const Site first = contents.collectives[0];
    std::vector<int>& under_way = fused_collectives_[InstructionAt(first).Attribute("channel_id")];
    const bool continues = !under_way.empty() && !contents.starts_collective &&
                           (contents.ends_collective || IsContinuation(instruction));
    if (contents.kernel.flops > Flops()) RunKernel(index, contents);
    if (!continues) RETURN_IF_ERROR(RunCollectives(contents.collectives, instruction));
    if (contents.starts_collective) {
      beside_ = true;
      under_way.push_back(Settle());
    } else if (continues && contents.ends_collective) {
      pending_.push_back(under_way.front());
      under_way.erase(under_way.begin());
    }
    return absl::OkStatus();
  }

  // A kernel that moves a collective on, and so repeats its instruction.
  bool IsContinuation(const Instruction& fusion) const {
    return fusion.role == Role::kFusion &&
           absl::StartsWith(lowering_.module.computations[fusion.callees[0]].name,
                            "async_collective_fusion");
  }

  const Instruction& InstructionAt(Site site) const {
    return lowering_.module.computations[site.computation][site.instruction];
  }

  absl::Status RunCollectives(const std::vector<Site>& sites, const Instruction& instruction) {
    for (const Site site : sites) {
      ASSIGN_OR_RETURN(std::vector<Op> ops,
                       lowering_.collectives.Lower(site, instruction.role == Role::kFusion));
      const Instruction& collective = InstructionAt(site);
      for (Op& op : ops)
        Run(std::move(op), instruction, collective.Source().empty() ? instruction : collective);
    }
    return absl::OkStatus();
  }

  // One with no collective fused into it. What it sends by itself runs beside its arithmetic.
  void RunLoneKernel(int index, const Contents& contents) {
    const Instruction& kernel = computation_[index];
    if (const std::optional<Seconds> time = lowering_.kernel_times.Of(kernel)) {
      lowering_.caveats.Withdraw(kernel);
      return Run(TimedOp(contents.kernel.flops, *time), kernel);
    }
    std::optional<Op> traffic = lowering_.collectives.KernelTraffic(contents.sent);
    if (!traffic) return RunKernel(index, contents);
    const Steps before = pending_;
    Run(*std::move(traffic), kernel);
    const int sending = std::exchange(pending_, before)[0];
    RunKernel(index, contents);
    pending_.push_back(sending);
  }

  // It takes `time`. Its FLOPs are counted, but make no pass through the matrix unit.
  Op TimedOp(Flops flops, Seconds time) const {
    Op op;
    if (flops > Flops()) op.kernels = {{.flops = flops, .passes = 0}};
    op.stated = std::max(Seconds(), time - lowering_.cost_model.DurationOf(op));
    return op;
  }

  void RunKernel(int index, const Contents& contents) {
    const Instruction& kernel = computation_[index];
    const Traffic traffic = lowering_.kernels.TrafficOf({index_, index});
    if (traffic.from_host > Bytes())
      Run(lowering_.collectives.HostCopy(Collective::kReload, traffic.from_host), kernel);
    // A copy over PCIe is far slower than the HBM at its other end, and leaves the device free.
    if (traffic.from_host + traffic.to_host == Bytes() || contents.kernel.flops > Flops()) {
      Op op{.kernels = lowering_.kernels.KernelsOf(contents, traffic)};
      if (!op.kernels.empty() && lowering_.scores.AreTouchedBy({index_, index}))
        routine_.scores.Add({lowering_.cost_model.DurationOf(op), FlopsOf(op), traffic.hbm});
      Run(std::move(op), kernel);
    }
    if (traffic.to_host > Bytes())
      Run(lowering_.collectives.HostCopy(Collective::kOffload, traffic.to_host), kernel);
  }

  void Run(Op op, const Instruction& instruction) { Run(std::move(op), instruction, instruction); }

  // The op has the name of `instruction`, and the source of `origin`.
  void Run(Op op, const Instruction& instruction, const Instruction& origin) {
    op.name = std::string(instruction.name);
    op.named = false;
    op.source = origin.Source();
    routine_.weight += op.work == Work::kCollective ? lowering_.collectives.RoughTime(op)
                                                    : lowering_.cost_model.DurationOf(op);
    if (op.work == Work::kCollective && !lowering_.in_order) TakeTurn(op);
    Append({.op = lowering_.ops.Add(std::move(op), lowering_.module.LineOf(origin))});
  }

  // The gathers of all layers of an unrolled model are ready at once. If they shared the links,
  // the first layer would wait as long as the last.
  void TakeTurn(const Op& collective) {
    int& last = last_collectives_.try_emplace({collective.groups, collective.collective}, kNoStep)
                    .first->second;
    pending_.push_back(last);
    last = static_cast<int>(routine_.steps.size());
  }

  void Call(const Steps& callees, double passes = 1) {
    for (const int callee : callees) {
      routine_.depth = std::max(routine_.depth, routines_[callee].depth + 1);
      routine_.executions += passes * routines_[callee].executions;
      routine_.weight += passes * routines_[callee].weight;
      routine_.scores.Add(routines_[callee].scores, passes);
    }
    Append({.calls = callees, .passes = passes});
  }

  // The step waits for all that is pending, and is then pending alone.
  void Append(Step step) {
    std::ranges::copy_if(pending_, std::back_inserter(step.after),
                         [](int earlier) { return earlier != kNoStep; });
    routine_.executions += std::max(1.0, step.after.size() / kWaitsPerExecution);
    pending_ = {static_cast<int>(routine_.steps.size())};
    routine_.steps.push_back(std::move(step));
  }

  // One step that ends when all pending ones have.
  int Settle() {
    const int newest = pending_.empty() ? kNoStep : std::ranges::max(pending_);
    const bool alone =
        std::ranges::all_of(pending_, [&](int step) { return step == newest || step == kNoStep; });
    if (alone) return newest;
    Append({});
    return pending_[0];
  }

  void JoinLooseEnds() {
    std::vector<bool> awaited(routine_.steps.size());
    for (const Step& step : routine_.steps) {
      for (const int earlier : step.after) awaited[earlier] = true;
    }
    pending_.clear();
    for (int step = 0; step < awaited.size(); ++step) {
      if (!awaited[step]) pending_.push_back(step);
    }
    Settle();
  }

  absl::Status CheckLimits() const {
    if (routine_.depth > kMaxHloDepth) {
      return BadInput(
          absl::StrCat("its calls and loops nest past the limit of ", kMaxHloDepth, " levels"),
          "use the dump as XLA printed it");
    }
    if (routine_.executions <= kMaxOpExecutions) return absl::OkStatus();
    return BadInput(absl::StrCat("with loops unrolled, the program is past the limit of ",
                                 Count(kMaxOpExecutions, "execution")),
                    "compile one step and give job.steps, or lower workload.hlo.trip_count");
  }

  const Lowering& lowering_;
  const int index_;
  const Computation& computation_;
  const std::vector<Routine>& routines_;

  Routine routine_;
  std::vector<int> ends_;  // By instruction: the step after which its value is there.
  int latest_ = kNoStep;   // Where a device that runs in order has got to.
  Steps pending_;          // What the current instruction's next step waits for.
  bool beside_ = false;    // Whether the device goes on without waiting for that instruction.
  absl::flat_hash_map<std::pair<GroupSetId, Collective>, int> last_collectives_;
  absl::flat_hash_map<absl::string_view, DcnTransfer> dcn_transfers_;
  absl::flat_hash_map<absl::string_view, std::vector<int>> fused_collectives_;  // By channel.
};

}  // namespace

absl::StatusOr<Routine> BuildRoutine(const Lowering& lowering, int computation,
                                     const std::vector<Routine>& routines) {
  return RoutineBuilder(lowering, computation, routines).Build();
}

}  // namespace slicesim::hlo
