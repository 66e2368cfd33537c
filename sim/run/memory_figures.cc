#include "sim/run/memory_figures.h"

#include <cmath>

namespace slicesim {
namespace {

const char* VerdictOn(Bytes peak, Bytes usable) {
  if (ClearlyFits(peak, usable)) return "fits";
  return peak <= (1 + kTightMargin) * usable ? "tight" : "does_not_fit";
}

}  // namespace

void ReportMemory(const Scenario& scenario, proto::Result& result) {
  const std::vector<Buffer>& buffers = scenario.workload.graph.buffers();
  if (buffers.empty()) return;
  ReportPeak(PeakOf(buffers), scenario.machine.hardware().usable_hbm, result);
}

void ReportPeak(const PeakMemory& peak, Bytes usable, proto::Result& result) {
  proto::Memory& memory = *result.mutable_memory();
  memory.set_usable_bytes(std::round(usable.value()));
  memory.set_verdict(VerdictOn(peak.total(), usable));
  for (int index = 0; index < kMemoryParts; ++index) {
    if (peak.parts[index] == Bytes()) continue;
    proto::Memory::Part& part = *memory.add_parts();
    part.set_name(NameOf(static_cast<MemoryPart>(index)));
    part.set_bytes(std::round(peak.parts[index].value()));
    memory.set_peak_bytes(memory.peak_bytes() + part.bytes());
  }
}

}  // namespace slicesim
