// MaxText's `scan_layers`. Some blocks are scanned a cycle of layers at a time: the pattern starts
// afresh in each cycle, and layers past the last whole one are not built (layers/nnx_decoders.py).
#pragma once

#include "proto/train.pb.h"
#include "sim/maxtext/config.h"
#include "sim/maxtext/families.h"

namespace slicesim {

// The shortest cycle that builds a plain shape's layers; 1 unless the family is scanned in cycles.
int CycleOf(const Family& family, const proto::Dimensions& shape);

// Whether a scan in such cycles builds all of it.
bool CanBeScanned(const Family& family, const proto::Dimensions& shape);

// The layers in one turn of the configuration's scan; 0 if it has none.
int ScannedCycle(const Family& family, MaxTextConfig& config);

// Cuts `shape` down to the layers that the configuration builds, and says so.
void KeepScannedLayers(const Family& family, MaxTextConfig& config, proto::Dimensions& shape);

}  // namespace slicesim
