// Latencies as files state them: in limits, measurements and baselines.
#pragma once

#include <string>
#include <vector>

#include "proto/serve.pb.h"
#include "proto/serve_result.pb.h"

namespace slicesim {

struct NamedLatency {
  std::string name;  // "p99 TTFT".
  bool of_first_token;
  double seconds;  // 0 if it is not stated.
};

// Always the same nine, in the same order.
std::vector<NamedLatency> LatenciesOf(const proto::StatedLatency& ttft,
                                      const proto::StatedLatency& tpot,
                                      const proto::StatedLatency& itl);
std::vector<NamedLatency> LatenciesOf(const proto::ServeResult& serve);

template <typename Stated>
std::vector<NamedLatency> StatedLatenciesOf(const Stated& stated) {
  return LatenciesOf(stated.ttft(), stated.tpot(), stated.itl());
}

}  // namespace slicesim
