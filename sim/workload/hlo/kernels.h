// An instruction as a kernel: its matrix arithmetic and its HBM traffic.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "base/units.h"
#include "sim/graph/kernel.h"
#include "sim/workload/hlo/caveats.h"
#include "sim/workload/hlo/dataflow.h"
#include "sim/workload/hlo/module.h"
#include "topology/hardware.h"

namespace slicesim::hlo {

// An instruction of a module.
struct Site {
  int computation;
  int instruction;
};

// What an instruction does, with everything that is fused into it.
struct Contents {
  Kernel kernel;  // Without its bytes. Several products count as one, like the largest of them.
  std::vector<Site> collectives;
  Bytes sent;  // By a Pallas kernel, to other devices.
  // A TPU spreads one collective over several fusions, and marks the first and the last.
  bool starts_collective = false;
  bool ends_collective = false;
  bool only_converts = true;  // Between bf16 and f32.
};

struct Traffic {
  Bytes hbm;
  Bytes to_host;
  Bytes from_host;
};

class Kernels {
 public:
  // With `narrow`, what the CPU back end keeps in a wider type counts as the program's own.
  Kernels(const Module& module, const Dataflow& dataflow, const Hardware& hardware, bool narrow,
          Caveats& caveats)
      : module_(module),
        dataflow_(dataflow),
        hardware_(hardware),
        narrow_(narrow),
        caveats_(caveats),
        fused_(module.computations.size()) {}

  // Must come before ContentsOf any fusion that calls this computation.
  absl::Status Fuse(int computation);

  absl::StatusOr<Contents> ContentsOf(Site site);
  Traffic TrafficOf(Site site) const;
  // Nothing if a TPU has no such kernel.
  std::vector<Kernel> KernelsOf(const Contents& contents, const Traffic& traffic) const;

  bool narrows() const { return narrow_; }
  // Of one array of an instruction's result.
  Bytes SizeOnTpu(Site site, size_t array) const;
  // Whether it only converts its first operand, and so is no kernel with `narrow`.
  bool IsUndoneConversion(const Computation& computation, const Instruction& instruction) const;

  // Whether it is an asynchronous copy into the chip's own memory. Those run beside kernels, so
  // their bytes are charged to the roofline of the kernel that reads them.
  bool IsPrefetch(const Computation& computation, const Instruction& instruction) const;

 private:
  void ReadCostEstimate(const Instruction& kernel, Contents& contents);
  int OperandBits(Site site, int operand) const;
  Bytes SizeOnTpu(const Array& array, const ArrayFlow& flow) const;
  bool WasPrefetched(const Computation& computation, const Instruction& value) const;

  const Module& module_;
  const Dataflow& dataflow_;
  const Hardware& hardware_;
  bool narrow_;
  Caveats& caveats_;
  std::vector<Contents> fused_;  // By computation.
};

// The error, with the instruction's line and name in front.
absl::Status AtInstruction(const Module& module, const Instruction& instruction,
                           const absl::Status& status);

}  // namespace slicesim::hlo
