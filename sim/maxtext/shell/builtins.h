// What assignments, and the shell's own commands, do to its variables.
#pragma once

#include <span>
#include <string>

#include "sim/maxtext/shell/command_reader.h"
#include "sim/maxtext/shell/variables.h"

namespace slicesim::shell {

// `command` has only assignments, or is one that Declares.
void Assign(const Command& command, Variables& variables);

// Follows `unset`, `shift` and `set --`, and makes unknown what `read`, `let` and the like write.
// Other commands change nothing.
void ApplyBuiltin(const std::string& name, std::span<const std::string> arguments,
                  Variables& variables);

}  // namespace slicesim::shell
