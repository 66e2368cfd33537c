// Reads any text as a trace of requests.
#include <algorithm>
#include <cmath>

#include "sim/workload/serve/request_trace.h"
#include "test/fuzz/fuzzer.h"

namespace slicesim {

void Fuzz(absl::string_view input) {
  const absl::StatusOr<Load> load = ParseRequestTrace(input, "fuzz.csv", kMaxRequests);
  if (!Accepted(load.status())) return;
  Demand(load->requests.at(0).arrival == Seconds(0), "time starts at the first request");
  Demand(std::ranges::is_sorted(load->requests, {}, &Request::arrival), "requests are in order");
  Demand(std::isfinite(load->requests.back().arrival.value()) && std::isfinite(load->rate),
         "times are finite");
  for (const Request& request : load->requests)
    Demand(request.input_tokens > 0 && request.output_tokens > 0, "requests have tokens");
}

}  // namespace slicesim
