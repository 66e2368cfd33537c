#include "sim/evidence/baseline.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/quantity_parser.h"
#include "base/spelling.h"
#include "base/version.h"
#include "base/yaml/proto_reader.h"
#include "base/yaml/proto_writer.h"
#include "sim/workload/workload.h"

namespace slicesim {
namespace {

constexpr int kBaselineFormatVersion = 1;
constexpr char kBaselineHeading[] = "# The timings that slicesim check compares with.";
constexpr char kRestoreBaseline[] =
    "restore the baseline from version control, or write it anew with --update";

// To six digits, in a unit that suits it.
std::string StoredTime(double seconds) {
  if (seconds < 1e-3) return absl::StrFormat("%.6gus", seconds * 1e6);
  return seconds < 1 ? absl::StrFormat("%.6gms", seconds * 1e3) : absl::StrFormat("%.6gs", seconds);
}

double AsStored(double seconds) { return ParseSeconds(StoredTime(seconds)).value().value(); }

// With a unit where that is exact.
std::string StoredSize(double bytes) {
  const std::string text = Format(Bytes(bytes));
  return ParseBytes(text).value_or(Bytes()) == Bytes(bytes) ? text : FormatExactly(bytes);
}

std::string AsYamlScalar(const std::string& text) {
  return ToFlowYaml({.kind = YamlNode::Kind::kScalar, .text = text});
}

std::string OpLine(const proto::Baseline::Op& op) {
  YamlNode line = ToYamlTree(op);
  for (YamlNode& field : line.children) {
    if (field.key == "time") field.text = StoredTime(op.time());
    if (field.key == "size") field.text = StoredSize(op.size());
  }
  return absl::StrCat("      - ", ToFlowYaml(line), "\n");
}

std::string PartsLine(const proto::Baseline::Timings& timings) {
  YamlNode line{.kind = YamlNode::Kind::kMapping};
  for (const proto::Baseline::Part& part : timings.parts()) {
    line.children.push_back(
        {.kind = YamlNode::Kind::kScalar, .key = part.name(), .text = StoredTime(part.time())});
  }
  return ToFlowYaml(line);
}

// Leaves out a latency that the run lacks.
void StoreLatency(const proto::Latency& latency, proto::StatedLatency& stored) {
  if (latency.mean_seconds() == 0) return;
  stored.set_mean(AsStored(latency.mean_seconds()));
  stored.set_median(AsStored(latency.median_seconds()));
  stored.set_p99(AsStored(latency.p99_seconds()));
}

std::string LatencyLine(const char* key, const proto::StatedLatency& latency) {
  if (!latency.has_mean()) return "";
  return absl::StrCat("\n    ", key, ": {mean: ", StoredTime(latency.mean()),
                      ", median: ", StoredTime(latency.median()),
                      ", p99: ", StoredTime(latency.p99()), "}");
}

// 0 if there is none.
int64_t FormatVersionOf(const YamlNode& root) {
  const YamlNode* version = root.Find("format_version");
  return version == nullptr ? 0 : ParseInteger(version->text).value_or(0);
}

// Empty if nothing is.
std::string WhatIsMissing(const proto::Baseline& baseline) {
  if (baseline.slicesim_version().empty()) return "its last line, slicesim_version";
  if (baseline.scenarios().empty()) return "scenarios";
  const auto is_whole = [](const proto::Baseline::Op& op) {
    return op.has_time() && !op.op().empty();
  };
  for (const proto::Baseline::Scenario& scenario : baseline.scenarios()) {
    if (!scenario.timings().has_total() || !std::ranges::all_of(scenario.timings().ops(), is_whole))
      return "a timing of " + Quoted(scenario.name());
  }
  return "";
}

// Keeps an error's place and cause, but not a fix that is meant for a file written by hand.
absl::Status AsDamage(const absl::Status& status) {
  const absl::string_view message = status.message();
  return BadInput(absl::StrCat(message.substr(0, message.find('\n')), "; the baseline is damaged"),
                  kRestoreBaseline);
}

absl::StatusOr<proto::Baseline> BaselineFrom(const YamlNode& root, const std::string& path) {
  const int64_t version = FormatVersionOf(root);
  if (version > kBaselineFormatVersion) {
    return BadInput(absl::StrCat(path, ": this baseline has format version ", version,
                                 ", and this program reads ", kBaselineFormatVersion),
                    "upgrade slicesim, or delete the file and write it anew with --update");
  }
  if (version < 1) {
    return BadInput(path + ": this is no baseline, or a damaged one: it has no format_version",
                    "check the path; to start anew, delete the file and pass --update");
  }
  proto::Baseline baseline;
  if (const absl::Status read = ReadProto(root, baseline); !read.ok()) return AsDamage(read);
  const std::string missing = WhatIsMissing(baseline);
  if (missing.empty()) return baseline;
  return BadInput(absl::StrCat(path, ": the baseline is damaged: it lacks ", missing),
                  kRestoreBaseline);
}

bool IsAbsent(const std::string& path) {
  std::error_code error;
  return !std::filesystem::exists(path, error) && !error;
}

}  // namespace

proto::Baseline NewBaseline() {
  proto::Baseline baseline;
  baseline.set_format_version(kBaselineFormatVersion);
  baseline.set_slicesim_version(Version());
  return baseline;
}

proto::Baseline::Timings TimingsOf(const proto::Result& result, std::span<const TimePart> parts) {
  proto::Baseline::Timings timings;
  timings.set_total(AsStored(result.total_seconds()));
  timings.set_out_of_memory(
      std::ranges::count(result.findings(), kOutOfMemory, &proto::Finding::code) > 0);
  for (const TimePart& part : parts) {
    proto::Baseline::Part& stored = *timings.add_parts();
    stored.set_name(part.name);
    stored.set_time(AsStored(part.seconds));
  }
  StoreLatency(result.serve().ttft(), *timings.mutable_ttft());
  StoreLatency(result.serve().tpot(), *timings.mutable_tpot());
  StoreLatency(result.serve().itl(), *timings.mutable_itl());
  // The least change of speed regroups a server's steps, and so changes the counts of its ops.
  if (result.has_serve()) return timings;
  for (const proto::OpResult& op : result.ops()) {
    proto::Baseline::Op& stored = *timings.add_ops();
    if (op.named()) stored.set_name(op.name());
    stored.set_op(op.op());
    *stored.mutable_over() = op.over();
    stored.set_time(AsStored(op.seconds()));
    if (op.count() != 1) stored.set_count(static_cast<int64_t>(op.count()));
    stored.set_size(std::round(op.size_bytes()));
    stored.set_algorithm(op.algorithm());
    stored.set_bottleneck(op.bottleneck());
    stored.set_crosses_dcn(op.crosses_dcn());
    stored.set_source(op.source());
  }
  return timings;
}

absl::StatusOr<proto::Baseline> ReadBaseline(const std::string& path) {
  if (IsAbsent(path))
    return BadInput(path + ": there is no such baseline",
                    "check the path, or make it with --update");
  ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxYamlBytes));
  const absl::StatusOr<YamlNode> root = ParseYaml(text, path);
  if (!root.ok()) return AsDamage(root.status());
  return BaselineFrom(*root, path);
}

absl::StatusOr<proto::Baseline> ReadBaselineToReplace(const std::string& path) {
  if (IsAbsent(path)) return proto::Baseline();
  absl::StatusOr<proto::Baseline> baseline = ReadBaseline(path);
  if (baseline.ok()) return baseline;
  ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxYamlBytes));
  const bool is_ours =
      absl::StripAsciiWhitespace(text).empty() || absl::StrContains(text, kBaselineHeading);
  const int64_t version = FormatVersionOf(ParseYaml(text, path).value_or(YamlNode()));
  if (is_ours && version <= kBaselineFormatVersion) return proto::Baseline();
  return BadInput(absl::StrCat(path,
                               ": --update will not replace this file, which is not a "
                               "baseline of format version ",
                               kBaselineFormatVersion),
                  "check the path; to start anew, delete the file");
}

absl::Status WriteBaseline(const std::string& path, const proto::Baseline& baseline) {
  std::string text =
      absl::StrCat(kBaselineHeading,
                   " Its --update writes this file.\nformat_version: ", baseline.format_version(),
                   "\nscenarios:\n");
  for (const proto::Baseline::Scenario& scenario : baseline.scenarios()) {
    const proto::Baseline::Timings& timings = scenario.timings();
    absl::StrAppend(&text, "  ", AsYamlScalar(scenario.name()),
                    ":\n    total: ", StoredTime(timings.total()),
                    timings.out_of_memory() ? "\n    out_of_memory: true" : "",
                    "\n    parts: ", PartsLine(timings), LatencyLine("ttft", timings.ttft()),
                    LatencyLine("tpot", timings.tpot()), LatencyLine("itl", timings.itl()),
                    timings.ops().empty() ? "\n" : "\n    ops:\n");
    for (const proto::Baseline::Op& op : timings.ops()) text += OpLine(op);
  }
  absl::StrAppend(&text, "slicesim_version: ", baseline.slicesim_version(), "\n");
  if (text.size() > kMaxYamlBytes || !ParseYaml(text, path).ok()) {
    return BadInput(path + ": the baseline would be too large to read back",
                    "split the scenarios among several baselines");
  }
  return WriteFile(path, text);
}

}  // namespace slicesim
