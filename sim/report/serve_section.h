#pragma once

#include <string>

#include "proto/serve_result.pb.h"

namespace slicesim {

// Empty for a latency that the run lacks.
std::string LatencyText(double seconds);

// Throughput, latencies, what bounds decoding, and latency against load.
std::string ServeSection(const proto::ServeResult& serve);

// The command that starts the server, under a heading.
std::string ServeCommandSection(const proto::ServeResult& serve);

}  // namespace slicesim
