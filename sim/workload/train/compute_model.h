// How long a device computes. docs/training.md has the equations.
#pragma once

#include "base/units.h"
#include "sim/workload/train/layer.h"
#include "sim/workload/train/train_config.h"
#include "topology/hardware.h"

namespace slicesim {

struct Computation {
  Flops flops;  // Without padding.
  Seconds time;

  friend Computation operator+(Computation a, Computation b) {
    return {a.flops + b.flops, a.time + b.time};
  }
  friend Computation operator*(double times, Computation a) {
    return {times * a.flops, times * a.time};
  }
};

class ComputeModel {
 public:
  ComputeModel(const TrainConfig& config, const Hardware& hardware);

  // A layer without its attention scores. Its backward pass costs twice as much.
  Computation Forward(const Layer& layer, double tokens) const;
  // What the remat policy repeats of that.
  Computation Recomputation(const Layer& layer, double tokens) const;

  Computation AttentionForward(const Layer& layer, double tokens) const;
  // With the forward kernel, if its result was not saved.
  Computation AttentionBackward(const Layer& layer, double tokens) const;

  // The output projection and the loss, forward and backward.
  Computation Logits(double tokens) const;

  // Moving so many bytes to or from HBM.
  Computation Stream(Bytes bytes) const;

  bool Recomputes(Activation activation) const;

 private:
  Computation Multiply(const Projection& matrix, double tokens, Precision precision) const;
  Computation Elementwise(const Layer& layer, double tokens) const;
  double Padded(double width) const;

  const TrainConfig& config_;
  const Hardware& hardware_;
  // False where only FLOPs cost time: on the ideal machine, and with `compute_efficiency`.
  bool detailed_;
};

}  // namespace slicesim
