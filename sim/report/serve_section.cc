#include "sim/report/serve_section.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/format.h"
#include "sim/report/sections.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

std::string ThroughputTable(const proto::ServeResult& serve) {
  TextTable table({"", ""});
  table.AddRow({"model", serve.model()});
  table.AddRow({"throughput",
                absl::StrCat(FormatNumber(serve.output_tokens_per_second()), " output tokens/s, ",
                             FormatNumber(serve.requests_per_second()), " requests/s")});
  if (serve.has_capacity_requests_per_second())
    table.AddRow({"capacity", FormatNumber(serve.capacity_requests_per_second()) + " requests/s"});
  if (serve.usd_per_million_tokens() > 0) {
    table.AddRow(
        {"cost", FormatNumber(serve.usd_per_million_tokens()) + " USD per million output tokens"});
  }
  table.AddRow({"KV cache",
                absl::StrCat(Count(serve.kv_capacity_tokens(), "token"), " a replica, at ",
                             Format(Bytes(serve.kv_bytes_per_token_per_device())),
                             " a token and device; ", Count(serve.preemptions(), "preemption"))});
  return table.Render();
}

std::string LatencyTable(const proto::ServeResult& serve) {
  TextTable table({"", ">mean", ">median", ">p99", "p99 over the interval"});
  const auto add = [&](const char* name, const proto::Latency& latency, const proto::Latency& best,
                       const proto::Latency& worst) {
    if (latency.mean_seconds() == 0) return;
    table.AddRow({name, LatencyText(latency.mean_seconds()), LatencyText(latency.median_seconds()),
                  LatencyText(latency.p99_seconds()),
                  serve.has_best_case() ? absl::StrCat(LatencyText(best.p99_seconds()), " to ",
                                                       LatencyText(worst.p99_seconds()))
                                        : ""});
  };
  const proto::LoadPoint& best = serve.best_case();
  const proto::LoadPoint& worst = serve.worst_case();
  add("TTFT, to the first token", serve.ttft(), best.ttft(), worst.ttft());
  add("TPOT, per further token", serve.tpot(), best.tpot(), worst.tpot());
  add("ITL, between tokens", serve.itl(), best.itl(), worst.itl());
  return "\nLatency (the tails are not validated)\n" + table.Render();
}

std::string DecodeStepSection(const proto::ServeResult::DecodeStep& step) {
  const bool is_network = step.bound() == "ici" || step.bound() == "dcn";
  return absl::StrCat("\nDecode step: ", Format(Seconds(step.seconds())), " for ",
                      Count(step.requests(), "request"), " on average, bound by ",
                      is_network ? absl::AsciiStrToUpper(step.bound()) : step.bound(), "\n",
                      ShareBars({{"weights", step.weights_seconds()},
                                 {"cache", step.cache_seconds()},
                                 {"arithmetic", step.arithmetic_seconds()},
                                 {"collectives", step.ici_seconds()},
                                 {"overhead", step.overhead_seconds()}},
                                step.seconds()));
}

std::string LoadCurveSection(const proto::ServeResult& serve) {
  if (serve.load_curve().empty()) return "";
  TextTable table(
      {">requests/s", ">tokens/s", ">median TTFT", ">p99 TTFT", ">median TPOT", ">p99 ITL"});
  for (const proto::LoadPoint& point : serve.load_curve()) {
    table.AddRow(
        {FormatNumber(point.requests_per_second()), FormatNumber(point.output_tokens_per_second()),
         LatencyText(point.ttft().median_seconds()), LatencyText(point.ttft().p99_seconds()),
         LatencyText(point.tpot().median_seconds()), LatencyText(point.itl().p99_seconds())});
  }
  return "\nLatency against load, with Poisson arrivals\n" + table.Render();
}

}  // namespace

std::string LatencyText(double seconds) { return seconds > 0 ? Format(Seconds(seconds)) : ""; }

std::string ServeSection(const proto::ServeResult& serve) {
  return absl::StrCat("\nServing ", Count(serve.requests(), "request"), " with ", serve.engine(),
                      "\n", ThroughputTable(serve), LatencyTable(serve),
                      serve.has_decode_step() ? DecodeStepSection(serve.decode_step()) : "",
                      LoadCurveSection(serve));
}

std::string ServeCommandSection(const proto::ServeResult& serve) {
  constexpr size_t kColumns = 96;
  std::string text = "\nTo serve it\n";
  std::string line;
  for (const absl::string_view word : absl::StrSplit(serve.command(), " --")) {
    if (!line.empty() && line.size() + word.size() > kColumns)
      text += std::exchange(line, "   ") + " \\\n";
    absl::StrAppend(&line, line.empty() ? "  " : " --", word);
  }
  return text + line + "\n";
}

}  // namespace slicesim
