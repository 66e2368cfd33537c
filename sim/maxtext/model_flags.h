// From a model's shape to MaxText's keys.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "proto/train.pb.h"
#include "sim/maxtext/families.h"
#include "sim/maxtext/key_table.h"

namespace slicesim {

// Shapes are plain here: see PlainShape.

// The `model_name` that differs from the shape in the fewest keys. It brings what no shape says,
// such as rotary positions. Empty if none is near, and the shape's block does without one.
std::string NearestModel(const proto::Dimensions& shape);

// The family that builds the shape, by preference that of the model `name`. Null if none does.
const Family* FamilyFor(const proto::Dimensions& shape, absl::string_view name);

// Every key that the family reads of the shape.
KeyValues KeysOfShape(const Family& family, const proto::Dimensions& shape);

// The keys that make MaxText build the shape: a `model_name` and what differs from it, or else a
// `decoder_block` and its sizes. `name` is the preset that the shape was made from, if any.
KeyValues ModelFlags(const Family& family, const proto::Dimensions& shape, absl::string_view name);

}  // namespace slicesim
