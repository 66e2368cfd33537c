#include "sim/run/trust/validation.h"

#include <algorithm>
#include <stdexcept>

#include "base/embedded_file.h"
#include "base/errors.h"
#include "base/yaml/proto_reader.h"
#include "proto/accuracy.pb.h"
#include "sim/model/resolve_model.h"
#include "sim/run/findings/findings.h"
#include "sim/run/trust/validated_range.h"

namespace slicesim {
namespace {

constexpr EmbeddedFile kRunFiles[] = {
#include "sim/run/data.inc"
};

absl::StatusOr<proto::AccuracyReport> ReadShippedAccuracy() {
  const EmbeddedFile& file =
      *std::ranges::find(kRunFiles, std::string_view("accuracy.yaml"), &EmbeddedFile::name);
  ASSIGN_OR_RETURN(const YamlNode root, ParseYaml(file.contents, file.name));
  proto::AccuracyReport report;
  RETURN_IF_ERROR(ReadProto(root, report));
  return report;
}

// The summary and the coverage of `slicesim accuracy scenarios/validation`.
const proto::AccuracyReport& ShippedAccuracy() {
  static const absl::StatusOr<proto::AccuracyReport> report = ReadShippedAccuracy();
  if (!report.ok()) throw std::logic_error(report.status().ToString());
  return *report;
}

bool IsDenseInBf16(const proto::Train& train) {
  return train.precision() == proto::Train::PRECISION_BF16 &&
         !ResolveModel(train, /*layer_multiple=*/1).value().has_experts();
}

}  // namespace

std::string ValidationGroupOf(const proto::Scenario& spec, const proto::Result& result) {
  if (spec.workload().has_train())
    return IsDenseInBf16(spec.workload().train()) ? "dense" : "moe_or_8_bit";
  if (std::ranges::any_of(result.ops(), &proto::OpResult::crosses_dcn)) return "dcn";
  return std::ranges::any_of(result.ops(), &proto::OpResult::legs_size) ? "ici" : "compute";
}

void ReportValidation(const proto::Scenario& spec, proto::Result& result) {
  if (spec.hardware().model() == proto::Hardware::MODEL_IDEAL) return;
  const std::string group = ValidationGroupOf(spec, result);
  for (const proto::ErrorSummary& summary : ShippedAccuracy().groups()) {
    if (summary.group() != group) continue;
    proto::Accuracy& accuracy = *result.mutable_accuracy();
    accuracy.set_group(group);
    accuracy.set_measurements(summary.measurements());
    accuracy.set_median_error(summary.median_error());
    accuracy.set_nine_in_ten_error(summary.nine_in_ten_error());
  }
  AddFindings(FindUnvalidated(spec, result, ShippedAccuracy()), *result.mutable_findings());
}

}  // namespace slicesim
