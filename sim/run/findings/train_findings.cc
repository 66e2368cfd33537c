#include "sim/run/findings/train_findings.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "sim/run/findings/notable.h"
#include "sim/workload/train/parallelism.h"

namespace slicesim {
namespace {

// A wait that takes less of the step than this is the ordinary price of the layout.
constexpr double kNotableWait = 0.1;

std::string ShareOfStep(Seconds time, const proto::Result& result) {
  return absl::StrCat(Format(time), " (", FormatPercent(time.value() / result.total_seconds()),
                      " of the step)");
}

// How long the axis's traffic takes on DCN, and how much of that is exposed.
std::pair<Seconds, Seconds> TimeOnDcn(const proto::PlacedMesh::Axis& axis,
                                      const proto::Result& result) {
  Seconds busy;
  Seconds exposed;
  for (const proto::AxisTraffic& traffic : result.communication()) {
    if (!traffic.crosses_dcn() || std::ranges::count(traffic.over(), axis.name()) == 0) continue;
    busy += Seconds(traffic.seconds());
    exposed += Seconds(traffic.exposed_seconds());
  }
  return {busy, exposed};
}

Finding HeavyAxis(const proto::PlacedMesh::Axis& axis, const proto::Result& result) {
  const auto [busy, exposed] = TimeOnDcn(axis, result);
  const bool only_weights =
      axis.name() == kRoleNames[kFsdp] || axis.name() == kRoleNames[kFsdpTranspose];
  return {kHeavyAxisOnDcn,
          absl::StrCat(
              "The ", axis.name(), " axis spans ", axis.dcn(), " slices, so every layer sends ",
              only_weights ? "weights and gradients" : "activations", " over DCN. That takes ",
              Format(busy), ", of which ", ShareOfStep(exposed, result),
              " is exposed. Give the slices to data or stage in mesh.dcn",
              only_weights ? ", unless the state only fits this way."
                           : ", and keep " + axis.name() + " within a slice.")};
}

}  // namespace

std::vector<Finding> FindHeavyAxesOnDcn(const proto::Result& result) {
  std::vector<Finding> findings;
  for (const proto::PlacedMesh::Axis& axis : result.mesh().axes()) {
    const bool light = axis.name() == kRoleNames[kData] || axis.name() == kRoleNames[kStage];
    if (axis.dcn() == 1 || light) continue;
    if (IsNotable(TimeOnDcn(axis, result).second, Seconds(result.total_seconds())))
      findings.push_back(HeavyAxis(axis, result));
  }
  return findings;
}

std::vector<Finding> FindExposedGradientSum(const proto::Result& result) {
  const auto& axes = result.mesh().axes();
  const auto data = std::ranges::find(axes, kRoleNames[kData], &proto::PlacedMesh::Axis::name);
  if (data == axes.end() || data->dcn() == 1) return {};
  const auto [busy, exposed] = TimeOnDcn(*data, result);
  const double share = exposed.value() / result.total_seconds();
  if (share < kNotableWait) return {};
  return {
      {"dcn_bound", absl::StrCat("Summing gradients over ", data->dcn(), " slices takes ",
                                 Format(busy), " on DCN, of which ", ShareOfStep(exposed, result),
                                 " is exposed. It happens once per step, so twice the batch, by "
                                 "accumulation_steps, would make that about ",
                                 FormatPercent(share / (2 - share)),
                                 ". A larger per-device batch also hides more of it, and larger "
                                 "slices leave each host less to send.")}};
}

std::vector<Finding> FindPipelineBubble(const proto::Result& result) {
  Seconds idle;
  for (const proto::OpResult& op : result.ops()) {
    if (op.op() == "bubble") idle += Seconds(op.exposed_seconds());
  }
  if (idle.value() < kNotableWait * result.total_seconds()) return {};
  return {{"pipeline_bubble",
           absl::StrCat("Each stage idles for ", ShareOfStep(idle, result),
                        " while the pipeline fills and drains. Twice the microbatches or "
                        "pipeline_repeats would about halve that time.")}};
}

std::vector<Finding> FindExposedOffloading(const proto::Result& result) {
  Bytes copied;
  Seconds of_activations;
  Seconds of_optimizer;
  for (const proto::OpResult& op : result.ops()) {
    if (op.op() != "offload" && op.op() != "reload") continue;
    copied += Bytes(op.size_bytes()) * op.count();
    (absl::StartsWith(op.name(), "optimizer.") ? of_optimizer : of_activations) +=
        Seconds(op.exposed_seconds());
  }
  const Seconds waiting = of_activations + of_optimizer;
  if (waiting.value() < kNotableWait * result.total_seconds()) return {};
  return {{"offload_bound",
           absl::StrCat("Each device copies ", Format(copied),
                        " to and from its host, and waits for that for ",
                        ShareOfStep(waiting, result), ". ",
                        of_optimizer > of_activations
                            ? "The optimizer's state crosses once per step, so a larger batch, by "
                              "accumulation_steps, spreads that over more tokens."
                            : "A layer's copies outlast its kernels, whatever the batch: offload "
                              "fewer values, and recompute or keep the others.")}};
}

std::vector<Finding> FindSlowInput(const proto::Result& result) {
  const auto input = std::ranges::find(result.ops(), "input", &proto::OpResult::op);
  if (input == result.ops().end() || input->seconds() < result.total_seconds() * (1 - 1e-9))
    return {};
  const double tokens = result.train().tokens_per_step() / result.system().hosts();
  const Seconds waiting(input->exposed_seconds());
  if (!IsNotable(waiting, Seconds(result.total_seconds()))) return {};
  return {
      {"input_bound",
       absl::StrCat("The slowest loader delivers ", FormatNumber(tokens / input->seconds()),
                    " tokens/s, so the chips wait for input for ", ShareOfStep(waiting, result),
                    ". Each host needs ",
                    FormatNumber(std::ceil(tokens / (result.total_seconds() - waiting.value()))),
                    " tokens/s: add loader workers, or tokenise the data beforehand.")}};
}

}  // namespace slicesim
