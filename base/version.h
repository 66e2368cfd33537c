#pragma once

#include <string>

namespace slicesim {

// The program's version, such as "1.0.0".
std::string Version();

}  // namespace slicesim
