// The times that a scenario gives for kernels of its program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/units.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::proto {
class Hlo;
}  // namespace slicesim::proto

namespace slicesim::hlo {

class KernelTimes {
 public:
  static absl::StatusOr<KernelTimes> Read(const proto::Hlo& spec);

  // Of the longest name that is the kernel's, or its start up to a "." or "_".
  std::optional<Seconds> Of(const Instruction& kernel);

  // Refuses a name that Of never chose.
  absl::Status CheckAllUsed(const Module& module) const;

 private:
  struct Entry {
    std::string name;
    Seconds time;
    bool used = false;
  };

  std::vector<Entry> entries_;
};

}  // namespace slicesim::hlo
