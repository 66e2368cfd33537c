#include "sim/report/sections.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "sim/report/shell_words.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

const char* WiringOf(const proto::System& system) {
  if (system.twisted()) return "twisted torus";
  const auto wrapped = std::ranges::count(system.wrap(), true);
  return wrapped == 0                    ? "mesh, no wraparound"
         : wrapped == system.wrap_size() ? "torus"
                                         : "partly wrapped";
}

}  // namespace

std::string SystemLine(const proto::System& system) {
  return absl::StrCat(
      system.slices() > 1 ? absl::StrCat(system.slices(), " x ") : "",
      system.accelerator_type().empty() ? system.generation() : system.accelerator_type(), " (",
      system.topology(), " ", WiringOf(system), "): ", Count(system.chips(), "chip"),
      system.devices() > system.chips() ? absl::StrCat(" (", Count(system.devices(), "device"), ")")
                                        : "",
      " on ", Count(system.hosts(), "host"), system.model() == "ideal" ? ", ideal hardware" : "",
      "\n");
}

std::string PhysicalText(const proto::PlacedMesh::Axis& axis) {
  std::vector<std::string> parts;
  if (axis.dcn() > 1) parts.push_back(absl::StrCat("DCN ", axis.dcn()));
  for (const proto::PlacedMesh::Span& span : axis.physical()) {
    parts.push_back(absl::StrCat(span.axis(), " ", span.length(),
                                 span.wraps()        ? " (ring)"
                                 : span.length() > 2 ? " (open)"
                                                     : ""));
  }
  return absl::StrJoin(parts, ", ");
}

std::string ShareBars(const std::vector<std::pair<const char*, double>>& seconds_by_part,
                      double total_seconds) {
  constexpr int kBarWidth = 30;
  TextTable table({"", ">", ">", ""});
  for (const auto& [name, seconds] : seconds_by_part) {
    if (seconds <= total_seconds * 1e-9) continue;
    const double share = seconds / total_seconds;
    table.AddRow({name, Format(Seconds(seconds)), FormatPercent(share),
                  std::string(std::lround(share * kBarWidth), '#')});
  }
  return table.Render();
}

std::string MeshLine(const proto::PlacedMesh& mesh) {
  std::vector<std::string> axes;
  for (const proto::PlacedMesh::Axis& axis : mesh.axes()) {
    if (axis.size() > 1)
      axes.push_back(absl::StrCat(axis.name(), "=", axis.size(), " on ", PhysicalText(axis)));
  }
  return axes.empty() ? "" : Wrapped("Mesh: " + absl::StrJoin(axes, "; "), "      ");
}

std::string JaxSection(const proto::PlacedMesh& mesh) {
  return absl::StrCat("\nIn JAX\n  ", absl::StrReplaceAll(mesh.jax_code(), {{"\n", "\n  "}}), "\n");
}

std::string MaxTextSection(const google::protobuf::RepeatedPtrField<std::string>& flags) {
  if (flags.empty())
    return "\nMaxText has no flags for this step's model, placement or settings.\n";
  const char* caveat = flags[0].starts_with("model_name=")
                           ? ""
                           : "  These set only the model's shape: add its rotary positions, norm "
                             "epsilon and tokenizer.\n";
  return absl::StrCat("\nIn MaxText\n  ", Printable(ShellWords(flags)), "\n", caveat);
}

std::string RoundUsd(double usd) { return FormatUsd(usd < 1000 ? usd : RoundToDigits(usd, 3)); }

std::string RangeText(const proto::Interval& interval) {
  return absl::StrCat(Format(Seconds(interval.low_seconds())), " to ",
                      Format(Seconds(interval.high_seconds())));
}

std::string AccuracySection(const proto::Accuracy& accuracy, const proto::Interval& interval) {
  if (interval.basis().empty()) return "";
  std::string text = absl::StrCat(
      "\nAccuracy\n", Wrapped(absl::StrCat("  9 real runs in 10 should take ", RangeText(interval),
                                           ". ", interval.basis()),
                              "  "));
  if (accuracy.measurements() == 0) return text;
  return absl::StrCat(text, "  Left-out errors in the group ", accuracy.group(), ": median ",
                      FormatPercent(accuracy.median_error()), ", 9 in 10 within ",
                      FormatPercent(accuracy.nine_in_ten_error()), "; see docs/validation.md.\n");
}

std::string AssumedLines(const google::protobuf::RepeatedPtrField<std::string>& assumptions) {
  std::string text;
  for (const std::string& assumption : assumptions)
    text += Wrapped("  Assumed: " + assumption, "    ");
  return text;
}

std::string FindingsSection(const google::protobuf::RepeatedPtrField<proto::Finding>& findings) {
  std::string text = findings.empty() ? "" : "\nFindings\n";
  for (const proto::Finding& finding : findings) {
    text += Wrapped(absl::StrCat("  ", finding.code(), ": ", finding.message()), "    ");
  }
  return text;
}

}  // namespace slicesim
