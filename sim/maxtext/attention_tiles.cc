#include "sim/maxtext/attention_tiles.h"

#include <algorithm>

#include "base/numbers.h"

namespace slicesim {

double QueriesPerDevice(const proto::Train& train, double context) {
  const bool whole = train.context_strategy() == proto::Train::CONTEXT_STRATEGY_ULYSSES;
  return train.sequence_length() / (whole ? 1 : context);
}

int LargestTile(double queries, int most) {
  int tile = most;
  while (tile > 0 && !Divides(tile, queries)) tile -= kTileUnit;
  return tile;
}

// layers/attention_op.py cuts a block down to the sequence, and has no blocks below one unit.
bool StandardTileFits(const proto::Train& train, double context) {
  const int tile = std::min(kStandardTile, train.sequence_length());
  return tile < kTileUnit ||
         (Divides(kTileUnit, tile) && Divides(tile, QueriesPerDevice(train, context)));
}

}  // namespace slicesim
