// What a Kubernetes manifest, such as a JobSet, runs and on which TPUs.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/maxtext/shell/script.h"

namespace slicesim {

struct Manifest {
  std::vector<shell::Invocation> containers;
  std::string accelerator_type;  // Both may be empty.
  std::string slices;
};

bool IsManifest(const std::string& text);

absl::StatusOr<Manifest> ReadManifest(const std::string& text, const std::string& name);

}  // namespace slicesim
