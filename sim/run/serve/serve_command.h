#pragma once

#include <string>

#include "sim/workload/serve/server.h"

namespace slicesim {

// The shell command that starts such a server, with the checkpoint in `$MODEL`. It turns prefix
// caching off, as the simulation has it.
std::string ServeCommand(const Server& server);

}  // namespace slicesim
