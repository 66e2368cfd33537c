#include "sim/study/train_findings.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "sim/workload/train/parallelism.h"

namespace slicesim {
namespace {

std::string ShareOfStep(Seconds time, const proto::Result& result) {
  return absl::StrCat(Format(time), " (", FormatPercent(time.value() / result.total_seconds()),
                      " of the step)");
}

Finding HeavyAxis(const proto::PlacedMesh::Axis& axis, const proto::Result& result) {
  Seconds busy;
  Seconds exposed;
  for (const proto::AxisTraffic& traffic : result.communication()) {
    if (!traffic.crosses_dcn() || std::ranges::count(traffic.over(), axis.name()) == 0) continue;
    busy += Seconds(traffic.seconds());
    exposed += Seconds(traffic.exposed_seconds());
  }
  const bool only_weights =
      axis.name() == kRoleNames[kFsdp] || axis.name() == kRoleNames[kFsdpTranspose];
  return {"heavy_axis_on_dcn",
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
    if (axis.dcn() > 1 && !light) findings.push_back(HeavyAxis(axis, result));
  }
  return findings;
}

std::vector<Finding> FindSlowInput(const proto::Result& result) {
  const auto input = std::ranges::find(result.ops(), "input", &proto::OpResult::op);
  if (input == result.ops().end() || input->seconds() < result.total_seconds() * (1 - 1e-9))
    return {};
  const double tokens = result.train().tokens_per_step() / result.system().hosts();
  const Seconds waiting(input->exposed_seconds());
  return {
      {"input_bound",
       absl::StrCat("The slowest loader delivers ", FormatNumber(tokens / input->seconds()),
                    " tokens/s, so the chips wait for input for ", ShareOfStep(waiting, result),
                    ". Each host needs ",
                    FormatNumber(std::ceil(tokens / (result.total_seconds() - waiting.value()))),
                    " tokens/s: add loader workers, or tokenise the data beforehand.")}};
}

}  // namespace slicesim
