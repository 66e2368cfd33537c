// The kinds of run whose errors are stated apart.
#pragma once

#include <span>
#include <vector>

#include "absl/strings/string_view.h"
#include "proto/result.pb.h"
#include "proto/scenario.pb.h"

namespace slicesim {

struct ValidationGroup {
  const char* name;
  const char* members;  // In words: "collectives over ICI".
  // The relative error of a good prediction, by which the fit weighs a measurement.
  double noise;
  // Whether it measures a workload as a whole, and not one of its TimeShares.
  bool whole = false;
  // Whether its times are composed from many op graphs. Each probe of the fit is then a whole run,
  // and it fits only the constants that all other groups leave open.
  bool composed = false;
  // Whether it stands for any software at all, of which its few sources show only a part.
  bool open_ended = false;
};

// To add one, give it a row in groups.cc, return it from GroupOf, and put its measurements in
// scenarios/validation.
std::span<const ValidationGroup> ValidationGroups();

// Null if there is none of that name.
const ValidationGroup* FindGroup(absl::string_view name);

const ValidationGroup& GroupOf(const proto::Scenario& spec, const proto::Result& result);

// A time that was measured, and its prediction.
struct Timing {
  const ValidationGroup* group;
  double measured_seconds;
  double predicted_seconds;

  double ratio() const { return predicted_seconds / measured_seconds; }
};

// One for each time in the scenario's `measured`, starting with `time`.
std::vector<Timing> TimingsOf(const proto::Scenario& spec, const proto::Result& result);

// A share of a run's time that is as uncertain as the measurements of `group`.
struct TimeShare {
  const ValidationGroup* group;
  double share;
};

// Exposed ICI, exposed DCN, and compute whose time the scenario does not state. None is empty.
std::vector<TimeShare> TimeSharesOf(const proto::Scenario& spec, const proto::Result& result);

}  // namespace slicesim
