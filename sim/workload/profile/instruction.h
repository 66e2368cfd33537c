// What an event's line of HLO says about the work behind it.
#pragma once

#include <optional>
#include <string>

#include "collectives/collective.h"
#include "sim/graph/kernel.h"
#include "sim/workload/hlo/module.h"
#include "sim/workload/profile/capture.h"
#include "topology/hardware.h"

namespace slicesim::profile {

enum class Purpose {
  kCompute,
  kEnclosing,   // A loop, call or conditional. Its event spans those of its body.
  kHostCopy,    // A copy between the device and its host, or the wait for one.
  kCollective,  // Or one half of one.
};

// Its views point into the event's info.
struct Instruction {
  Purpose purpose = Purpose::kCompute;
  // With no operands and no callees. If the text is missing or unreadable, it has only a name.
  hlo::Instruction line;
  hlo::Shape operands;  // The arrays of all of them.
  absl::string_view first_operand;
  std::optional<Collective> collective;  // Where the text or the name tells which.
  const InnerCollective* inner = nullptr;
  bool over_dcn = false;
};

Instruction ReadInstruction(const EventInfo& info, const Program& program);

// Nothing if the profile counts neither its FLOPs nor its bytes, as for most Pallas kernels.
std::optional<Kernel> KernelOf(const EventInfo& info, const Instruction& instruction,
                               const Hardware& hardware);

}  // namespace slicesim::profile
