// The core alone, on the largest v5p slice. docs/performance.md has the targets.
#include <benchmark/benchmark.h>

#include <numeric>

#include "base/allocator.h"
#include "collectives/plan.h"
#include "proto/scenario.pb.h"

namespace slicesim {
namespace {

constexpr Bytes kGibibyte(1 << 30);

Machine LargestSlice() {
  proto::Slice slice;
  slice.set_accelerator_type("v5p-12288");
  return BuildMachine(slice, proto::Hardware()).value();
}

struct Pod {
  Pod() {
    KeepFreedMemory();  // As the program does.
    std::vector<DeviceId> devices(machine.devices());
    std::iota(devices.begin(), devices.end(), 0);
    everyone.Add(devices);
  }

  Machine machine = LargestSlice();
  Network network{machine, Damage()};
  LoadTally scratch{network.wires().total()};
  Groups everyone;
};

// Builds the schedules, routes them, picks the fastest and finds the lower bound.
void NewAllReduce(benchmark::State& state) {
  Pod pod;
  while (state.KeepRunning()) {
    Plan plan(Collective::kAllReduce, nullptr, pod.everyone, pod.machine, pod.scratch);
    benchmark::DoNotOptimize(plan.TimeAlone(pod.network, kGibibyte));
  }
}
BENCHMARK(NewAllReduce)->Unit(benchmark::kMicrosecond);

void NewSizeOfKnownAllReduce(benchmark::State& state) {
  Pod pod;
  Plan plan(Collective::kAllReduce, nullptr, pod.everyone, pod.machine, pod.scratch);
  Bytes size = kGibibyte;
  while (state.KeepRunning())
    benchmark::DoNotOptimize(plan.TimeAlone(pod.network, size += Bytes(1)));
}
BENCHMARK(NewSizeOfKnownAllReduce)->Unit(benchmark::kNanosecond);

}  // namespace
}  // namespace slicesim
