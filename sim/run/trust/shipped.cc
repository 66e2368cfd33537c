#include "sim/run/trust/shipped.h"

#include <algorithm>
#include <stdexcept>

#include "base/embedded_file.h"
#include "base/errors.h"
#include "base/yaml/proto_reader.h"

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

const proto::AccuracyReport& ShippedAccuracy() {
  static const absl::StatusOr<proto::AccuracyReport> report = ReadShippedAccuracy();
  if (!report.ok()) throw std::logic_error(report.status().ToString());
  return *report;
}

}  // namespace

const proto::ErrorSummary* ShippedErrors(absl::string_view group) {
  for (const proto::ErrorSummary& summary : ShippedAccuracy().groups()) {
    if (summary.group() == group) return &summary;
  }
  return nullptr;
}

const proto::Support* ShippedSupport(absl::string_view group) {
  for (const proto::GroupSupport& entry : ShippedAccuracy().support()) {
    if (entry.group() == group) return &entry.support();
  }
  return nullptr;
}

}  // namespace slicesim
