#include <benchmark/benchmark.h>

#include "sim/study/run.h"

namespace slicesim {
namespace {

// Target: under 1 s.
void NinetyDayJobOn18432Chips(benchmark::State& state) {
  const ScenarioFile file = LoadScenarioFile("scenarios/long_job.yaml").value();
  for ([[maybe_unused]] auto pass : state) benchmark::DoNotOptimize(RunScenario(file).value());
}
BENCHMARK(NinetyDayJobOn18432Chips)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace slicesim
