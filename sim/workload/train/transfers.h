// The collectives of a training step, and when each runs relative to the layer that needs it.
#pragma once

#include <span>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "sim/graph/op_graph.h"
#include "sim/workload/train/layer_loop.h"
#include "sim/workload/train/parallelism.h"

namespace slicesim {

// Each method adds tasks to a pass; none if there is no data or no other device. A name stands for
// one op, however often it is used.
class Transfers {
 public:
  Transfers(const Mesh& mesh, OpGraph& graph) : mesh_(mesh), graph_(graph) {}

  // Ahead of the layer: across slices, and then within each.
  void GatherWeights(const std::string& name, Bytes size, std::span<const Role> roles, Pass& pass);
  // After the layer, in the opposite order.
  void ScatterGradients(const std::string& name, Bytes size, std::span<const Role> roles,
                        Pass& pass);
  // After that, among the devices that hold the same shard. With `scatters`, each of them gets only
  // its part of the sum.
  void SumGradients(const std::string& name, Bytes size, std::span<const Role> roles, bool scatters,
                    Pass& pass);

  // A collective of activations over one axis, in the layer's own turn.
  void Exchange(const std::string& name, Collective collective, Bytes size, Role role, Slot slot,
                Pass& pass);
  // To the next stage, or with a `shift` of -1 to the one before.
  void ShiftStages(const std::string& name, Bytes size, int shift, Pass& pass);
  // An offload after the layer, or a reload ahead of it.
  void OverPcie(const std::string& name, Collective collective, Bytes size, Pass& pass);

 private:
  // The groups along some axes, cut where they leave a slice.
  struct Reach {
    std::optional<GroupSetId> ici;
    std::optional<GroupSetId> dcn;
    int ici_size = 1;
  };

  std::vector<int> AxesOf(std::span<const Role> roles) const;
  Reach ReachOf(std::span<const Role> roles);
  void Add(const std::string& name, Collective collective, Bytes size,
           std::optional<GroupSetId> groups, Slot slot, int turn, Pass& pass);
  void Scatter(const std::string& name, Bytes size, const Reach& reach, int turn, Pass& pass);

  const Mesh& mesh_;
  OpGraph& graph_;
  absl::flat_hash_map<std::string, OpId> ops_;
  absl::flat_hash_map<std::vector<int>, Reach> reaches_;
};

}  // namespace slicesim
