#include "sim/workload/serve/requests.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <random>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/format.h"
#include "proto/serve.pb.h"
#include "sim/workload/serve/request_trace.h"

namespace slicesim {
namespace {

constexpr int64_t kMaxRequestTraceBytes = int64_t{256} << 20;

absl::Status BadRequests(absl::string_view name, absl::string_view cause, absl::string_view fix) {
  return BadKey(absl::StrCat("workload.serve.requests.", name), cause, fix);
}

// Between 0 and 1, and neither. The standard's distributions differ between libraries.
double UnitDraw(std::mt19937_64& random) {
  return (static_cast<double>(random() >> 12) + 0.5) * 0x1p-52;
}

struct LengthRange {
  int low;
  int high;

  int Draw(std::mt19937_64& random) const {
    return low + static_cast<int>(UnitDraw(random) * (high - low + 1));
  }
};

absl::StatusOr<LengthRange> LengthRangeOf(const char* name,
                                          const google::protobuf::RepeatedField<int>& given) {
  constexpr char kFix[] = "give a number of tokens, or [low, high]";
  if (given.empty()) return BadRequests(name, absl::StrCat("the requests have no ", name), kFix);
  const LengthRange range{given[0], given[given.size() - 1]};
  if (given.size() > 2 || range.low > range.high)
    return BadRequests(name, absl::StrCat(name, " is not a range"), kFix);
  if (range.high <= kMaxRequestTokens) return range;
  return BadRequests(
      name, absl::StrCat(name, " is past the limit of ", Count(kMaxRequestTokens, "token")), kFix);
}

absl::StatusOr<Load> DrawnLoad(const proto::Requests& spec) {
  if (!spec.has_count()) {
    return BadRequests("count", "the requests have no count",
                       "give requests.count, input_tokens and output_tokens, or requests.trace");
  }
  if (spec.count() > kMaxRequests) {
    return BadRequests("count",
                       absl::StrCat("count is past the limit of ", Count(kMaxRequests, "request")),
                       "send fewer: some thousands give the same figures");
  }
  ASSIGN_OR_RETURN(const LengthRange input, LengthRangeOf("input_tokens", spec.input_tokens()));
  ASSIGN_OR_RETURN(const LengthRange output, LengthRangeOf("output_tokens", spec.output_tokens()));
  std::mt19937_64 random(spec.seed());
  Load load{.requests = std::vector<Request>(spec.count()),
            .longest_allowed = input.high + output.high};
  for (Request& request : load.requests) {
    request.input_tokens = input.Draw(random);
    request.output_tokens = output.Draw(random);
  }
  if (spec.has_rate()) ArriveAtRate(spec.rate(), random(), load);
  return load;
}

absl::StatusOr<Load> TracedLoad(const proto::Requests& spec, const std::string& folder) {
  for (const auto& [name, given] : {std::pair{"input_tokens", !spec.input_tokens().empty()},
                                    {"output_tokens", !spec.output_tokens().empty()},
                                    {"rate", spec.has_rate()}}) {
    if (given) {
      return BadRequests(name, absl::StrCat(name, " is given beside a trace, which has its own"),
                         "remove one of the two");
    }
  }
  const std::string path = (std::filesystem::path(folder) / spec.trace()).lexically_normal();
  const absl::StatusOr<std::string> text = ReadTextFile(path, kMaxRequestTraceBytes);
  if (!text.ok()) return Blame("workload.serve.requests.trace", text.status());
  return ParseRequestTrace(*text, path, spec.has_count() ? spec.count() : kMaxRequests + 1);
}

}  // namespace

absl::StatusOr<Load> MakeLoad(const proto::Requests& spec, const std::string& folder) {
  ASSIGN_OR_RETURN(Load load, spec.trace().empty() ? DrawnLoad(spec) : TracedLoad(spec, folder));
  if (spec.has_concurrency()) load.concurrency = spec.concurrency();
  return load;
}

Load SampleOf(const Load& load, int count) {
  // Multiples of the golden ratio cover a range evenly, and so does any run of them.
  constexpr double kStride = 0.6180339887498949;
  Load sample{.concurrency = load.concurrency};
  sample.requests.reserve(count);
  for (int i = 0; i < count; ++i) {
    const auto place = static_cast<size_t>(std::fmod(i * kStride, 1) * load.requests.size());
    sample.requests.emplace_back(load.requests[place]).arrival = Seconds(0);
  }
  return sample;
}

void ArriveAtRate(double rate, uint64_t seed, Load& load) {
  std::mt19937_64 random(seed);
  Seconds now;
  for (Request& request : load.requests)
    request.arrival = now -= Seconds(std::log(UnitDraw(random)));
  const double stretch = Seconds(load.requests.size() / rate) / now;
  for (Request& request : load.requests) request.arrival = request.arrival * stretch;
  load.rate = rate;
}

int LongestRequest(const Load& load) {
  return std::max(load.longest_allowed,
                  std::ranges::max(load.requests, {}, &Request::tokens).tokens());
}

double OutputTokensOf(const Load& load) {
  return std::accumulate(
      load.requests.begin(), load.requests.end(), 0.0,
      [](double sum, const Request& request) { return sum + request.output_tokens; });
}

}  // namespace slicesim
