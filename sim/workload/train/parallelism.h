// What each mesh axis does in a training step.
#pragma once

#include <array>
#include <span>

#include "absl/status/statusor.h"
#include "topology/mesh.h"

namespace slicesim {

enum Role { kData, kStage, kFsdp, kFsdpTranspose, kContext, kTensor, kExpert, kRoles };

// The names of the mesh axes, which are MaxText's.
inline constexpr const char* kRoleNames[kRoles] = {"data",    "stage",  "fsdp",  "fsdp_transpose",
                                                   "context", "tensor", "expert"};

// The axes that hold different sequences.
inline constexpr Role kBatchRoles[] = {kData, kFsdp, kFsdpTranspose, kExpert};
// The axes that shard a weight until it is used.
inline constexpr Role kWeightRoles[] = {kFsdp, kFsdpTranspose, kContext, kExpert};
// The same for a routed expert's weight, which stays on its part of `expert`.
inline constexpr Role kExpertWeightRoles[] = {kFsdp, kFsdpTranspose, kContext};

// By role: the size of its axis, or 1.
using Degrees = std::array<double, kRoles>;

inline constexpr Degrees kOneDevice = {1, 1, 1, 1, 1, 1, 1};

// Refuses an axis that has no role.
absl::StatusOr<Degrees> DegreesOf(const Mesh& mesh);

// The product of the roles' degrees.
double Ways(const Degrees& degrees, std::span<const Role> roles);

}  // namespace slicesim
