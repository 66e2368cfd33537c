// The forms of a collective's groups in an HloProto. Each is read into its spelling in HLO text, so
// that one parser checks them all.
#pragma once

#include <string>
#include <vector>

#include "sim/workload/profile/wire_reader.h"

namespace slicesim::profile {

using Numbers = std::vector<int64_t>;

// Those of all fields of a message.
Numbers ReadNumbers(WireReader& in);

std::string ReadListedGroup(WireReader& in);  // "{0,4}"
std::string ReadPair(WireReader& in);         // "{0,1}"
std::string ReadIotaGroups(WireReader& in);   // "[4,2]<=[2,4]T(1,0)"
std::string ReadMeshGroups(WireReader& in);   // "mesh['a0'=2,'a1'=4] {'a0'}"

}  // namespace slicesim::profile
