// What an instruction's own line says about its communication, in a dump and in a profile alike.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"
#include "collectives/collective.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {

// By an opcode, or by a text that holds one, such as an instruction's name.
std::optional<Collective> CollectiveNamedIn(absl::string_view words);

// Whether a collective's other operands only say where the data goes, or where it lands.
bool SendsFirstOperandOnly(const Instruction& collective);

// Whether it is a send or recv that the Multislice runtime carries over DCN.
bool IsDcnTransfer(const Instruction& instruction);

// Nothing for a type of transfer that is not known.
std::optional<Collective> CollectiveOverDcn(const Instruction& transfer);

// What a send, its recv and their dones have in common.
absl::string_view RendezvousOf(const Instruction& transfer);

}  // namespace slicesim::hlo
