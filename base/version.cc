#include "base/version.h"

namespace slicesim {

std::string Version() { return SLICESIM_VERSION; }

}  // namespace slicesim
