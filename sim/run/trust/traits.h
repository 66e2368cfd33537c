// What makes one run unlike another, and how far a run lies outside those that were measured.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "proto/hardware.pb.h"
#include "sim/run/trust/groups.h"

namespace slicesim {

struct Trait {
  const char* name;  // Its key under `reach`, and with spaces its name in words.
  double value;      // Above 0. A run that lacks a feature has no trait for it.
  // Whether less of it than was measured is unknown ground too.
  bool two_sided = false;
};

// Those that bear on the run's error in `group`.
std::vector<Trait> TraitsOf(const ValidationGroup& group, const proto::Scenario& spec,
                            const proto::Result& result);

// Widens the support's reach to take in the traits.
void Cover(std::span<const Trait> traits, proto::Support& support);

// A way in which a run is unlike the measurements.
struct Novelty {
  double doublings;            // How far.
  std::string words;           // "sequence length 1,048,576 (measured: up to 32,768)".
  bool of_generation = false;  // Rather than of a trait.
};

// A trait is novel beyond twice the measured range, or if no measurement has it. That counts as two
// doublings from 1.
std::vector<Novelty> NoveltiesOf(std::span<const Trait> traits, const proto::Support& support);

}  // namespace slicesim
