#include "sim/run/serve/stated_latencies.h"

#include "absl/strings/str_cat.h"

namespace slicesim {
namespace {

proto::StatedLatency AsStated(const proto::Latency& latency) {
  proto::StatedLatency stated;
  stated.set_mean(latency.mean_seconds());
  stated.set_median(latency.median_seconds());
  stated.set_p99(latency.p99_seconds());
  return stated;
}

}  // namespace

std::vector<NamedLatency> LatenciesOf(const proto::StatedLatency& ttft,
                                      const proto::StatedLatency& tpot,
                                      const proto::StatedLatency& itl) {
  std::vector<NamedLatency> latencies;
  for (const auto& [name, stated] : {std::pair{"TTFT", &ttft}, {"TPOT", &tpot}, {"ITL", &itl}}) {
    const bool first = name == absl::string_view("TTFT");
    latencies.push_back({absl::StrCat("mean ", name), first, stated->mean()});
    latencies.push_back({absl::StrCat("median ", name), first, stated->median()});
    latencies.push_back({absl::StrCat("p99 ", name), first, stated->p99()});
  }
  return latencies;
}

std::vector<NamedLatency> LatenciesOf(const proto::ServeResult& serve) {
  return LatenciesOf(AsStated(serve.ttft()), AsStated(serve.tpot()), AsStated(serve.itl()));
}

}  // namespace slicesim
