// What `describe` prints.
#pragma once

#include <string>

#include "proto/result.pb.h"

namespace slicesim {

std::string ToText(const proto::Description& description);

// A row for each device if they are listed, and otherwise for each mesh axis.
std::string ToCsv(const proto::Description& description);

}  // namespace slicesim
