// The blocks into which MaxText's splash attention cuts a sequence.
#pragma once

#include "proto/train.pb.h"

namespace slicesim {

// The kernel takes only blocks that are a multiple of this, and that divide a device's queries.
inline constexpr int kTileUnit = 128;
inline constexpr int kStandardTile = 512;

// The queries of one sequence that a device's kernel sees, with a context axis of that size.
double QueriesPerDevice(const proto::Train& train, double context);

// The largest block of at most `most` that the kernel takes; 0 if there is none.
int LargestTile(double queries, int most);

// Whether the step runs with MaxText's default blocks.
bool StandardTileFits(const proto::Train& train, double context);

}  // namespace slicesim
