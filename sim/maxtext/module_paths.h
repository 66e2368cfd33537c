// Where a model's matrices lie in MaxText's tree of modules, by which LoRA chooses them.
#pragma once

#include <string>
#include <vector>

#include "proto/train.pb.h"
#include "sim/maxtext/families.h"
#include "sim/model/model.h"

namespace slicesim {

struct PlacedMatrix {
  Matrix matrix;
  // Within the layer, such as "self_attention/query". Matrices that MaxText fuses share a module,
  // and follow each other. Empty for routed experts, whose weights are in no module of their own.
  std::string module;
};

// The layer's matrices that a target of LoRA stands for. `train` says which are fused.
std::vector<PlacedMatrix> ProjectionsOf(const Family& family, const LayerSpec& layer,
                                        const proto::Train& train);

// Such as "decoder/layers_3". `cycle` is the layers that one turn of a scan runs; 0 without a scan.
std::string LayerPath(const Family& family, const Model& model, int layer, int cycle);

}  // namespace slicesim
