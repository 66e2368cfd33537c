// Parts that are slow or dead for a while.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/units.h"
#include "topology/machine.h"

namespace slicesim {

namespace proto {
class Scenario;
}  // namespace proto

// Between `at` and `until`, each part that it names keeps `factor` of its speed.
struct Fault {
  std::string kind;  // As the scenario spells it.
  std::string part;  // "host 11", "the link [0, 0, 0] - [1, 0, 0] of slice 2".
  int slice = 0;
  std::vector<int> links;   // In the torus, both directions.
  std::optional<int> chip;  // Its compute.
  std::optional<int> host;  // Its NIC and CPU. At a factor of 0 it stops, with its chips.
  double factor = 0;
  Seconds at;
  Seconds until = Seconds::Infinite();

  bool ActiveAt(Seconds time) const { return at <= time && time < until; }
};

// Errors blame keys under `faults`.
absl::StatusOr<std::vector<Fault>> BuildFaults(const proto::Scenario& spec, const Machine& machine);

}  // namespace slicesim
