// The requests that a server is sent.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/units.h"

namespace slicesim {

namespace proto {
class Requests;
}  // namespace proto

// Limits far above real use.
inline constexpr int kMaxRequests = 2'000'000;
inline constexpr int kMaxRequestTokens = 100'000'000;

struct Request {
  Seconds arrival;
  int input_tokens = 0;
  int output_tokens = 0;

  int tokens() const { return input_tokens + output_tokens; }
};

struct Load {
  std::vector<Request> requests;  // Never empty, and in the order of their arrival.
  int concurrency = std::numeric_limits<int>::max();
  // Mean arrivals a second; 0 if all come at once.
  double rate = 0;
  // Of drawn lengths: the longest request that their ranges allow.
  int longest_allowed = 0;

  // Of a trace: the rows that lack a prompt or a reply, and the share of the prompts' blocks that
  // an earlier prompt had too.
  int empty_rows = 0;
  double repeated_share = 0;
  // Of a trace: the unit of its times and their span, as a sentence.
  std::string reading_of_times;
};

// Errors blame keys, or name a line of the trace.
absl::StatusOr<Load> MakeLoad(const proto::Requests& spec, const std::string& folder);

// `count` requests with the lengths of the load's, spread evenly over it, which all come at once.
Load SampleOf(const Load& load, int count);

// Makes the arrivals a Poisson process. As in `vllm bench serve`, it is then stretched so that the
// last request comes after count / rate.
void ArriveAtRate(double rate, uint64_t seed, Load& load);

// The tokens that a server of this load must accept in one request.
int LongestRequest(const Load& load);
double OutputTokensOf(const Load& load);

}  // namespace slicesim
