// From the device numbers in a module to the ranks of the scenario's mesh.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/workload/hlo/module.h"
#include "topology/groups.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim::hlo {

// The text of a collective's groups or pairs, and of all else that decides what they mean.
std::string GroupsKey(const Instruction& collective);

struct DcnPeers {
  Groups groups;
  // The transfer's target cannot be read, so all slices take part, or each sends to the next.
  bool are_assumed = false;
};

class Ranks {
 public:
  // Refuses a module that was compiled for another number of devices.
  static absl::StatusOr<Ranks> Match(const Module& module, const Machine& machine,
                                     const Mesh& mesh);

  // For a permute, {sender, receiver} pairs in which the two differ.
  absl::StatusOr<Groups> OfCollective(const Instruction& collective) const;

  absl::StatusOr<DcnPeers> OfDcnTransfer(const Instruction& send) const;
  // The devices of each slice.
  Groups WithinSlices() const;

 private:
  Ranks(const Machine& machine, const Mesh& mesh);

  // Checks a DCN transfer's target, such as "{1,2}x{0:7}" (slices x devices), against the machine.
  // False if it has another form.
  absl::StatusOr<bool> CoversMachine(absl::string_view target) const;
  // A target that lists its peers, as in "{{100000->200000}}" or "{{100000,200000}}". A peer is its
  // slice, counted from 1, times 100,000, plus its device. Nothing if it has another form.
  absl::StatusOr<std::optional<Groups>> ListedPeers(absl::string_view target, bool pairs) const;
  // Each device with its like in every slice.
  Groups AcrossSlices() const;
  Groups InEverySlice(const Groups& places) const;
  Groups Flattened(const Instruction& collective, Groups ids) const;

  int devices_per_slice_;
  int slices_;
  int replicas_ = 1;
  bool multislice_ = false;  // DCN traffic is explicit, so collectives may number one slice only.
  std::vector<int> ranks_;   // By slice, and then by place in the slice's own mesh.
};

}  // namespace slicesim::hlo
