// The spellings of `replica_groups` and `source_target_pairs`.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "topology/groups.h"

namespace slicesim::hlo {

// The groups, each in its members' order. "{}", which means everyone, gives none.
//
//   {{0,1},{2,3}}                  as written
//   [2,4]<=[4,2]T(1,0)             0..7 shaped 4x2, transposed, and cut into 2 groups of 4
//   mesh['a'=4,'b'=2] {'b','a'}    0..7 fill the mesh; a group varies the axes, the first slowest
//   mesh['a'=8] {'a':(2)4}         varies the middle of 'a' seen as 2 x 4 x the rest
//   mesh['a'=4,'b'=2], device_ids=([2,4]T(1,0)) {'a'}    that transpose, or a list, fills the mesh
absl::StatusOr<Groups> ParseReplicaGroups(absl::string_view text);

}  // namespace slicesim::hlo
