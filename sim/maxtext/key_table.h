// Which key of MaxText's stands for which key of a scenario. Import and export both read it.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "proto/train.pb.h"
#include "sim/maxtext/families.h"
#include "sim/workload/train/train_config.h"

namespace slicesim {

// MaxText's keys with their values, as on its command line.
using KeyValues = std::vector<std::pair<std::string, std::string>>;

// How `global_parameter_scale` bears on a key. It doubles these in turn, and so on round.
enum class Scaling { kWidth, kEmbedding, kDepth, kNone };

// A whole number or a boolean.
struct MappedKey {
  const char* key;
  const char* field;           // A path in the message.
  const char* standard;        // MaxText's default. One below 1 stands for an absent field.
  unsigned needs = kAnyBlock;  // Other blocks do not read the key.
  Scaling scaling = Scaling::kNone;
};

std::span<const MappedKey> ShapeKeys();  // Of proto::Dimensions.
std::span<const MappedKey> StepKeys();   // Of proto::Train.

bool IsBoolean(const MappedKey& key);

// A boolean is 0 or 1, and an absent field is 0.
int FieldOf(const google::protobuf::Message& message, const MappedKey& key);
void SetField(const MappedKey& key, int value, google::protobuf::Message& message);

// The field as MaxText takes it; the default if it is absent.
std::string ValueOf(const google::protobuf::Message& message, const MappedKey& key);

// The types of the training state, by their bytes.
struct StateTypes {
  int weight = 4;
  int gradient = 4;
  int first_moment = 4;  // 0 for plain SGD, which has no moments.

  // A gradient is no wider than its weight, and Adam's second moment has the weight's type.
  StateSizes Sizes() const {
    return {.weight = 1.0 * weight,
            .gradient = 1.0 * std::min(weight, gradient),
            .optimizer = first_moment > 0 ? 1.0 * first_moment + weight : 0};
  }
};

// MaxText's `mesh_axes`.
inline constexpr const char* kMaxTextAxes[] = {"diloco",
                                               "data",
                                               "stage",
                                               "fsdp",
                                               "fsdp_transpose",
                                               "context",
                                               "context_usp_ulysses",
                                               "context_autoregressive",
                                               "tensor",
                                               "tensor_sequence",
                                               "expert",
                                               "autoregressive"};

// "ici_fsdp_parallelism".
std::string ParallelismKey(absl::string_view network, absl::string_view axis);

}  // namespace slicesim
