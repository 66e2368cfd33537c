#include "sim/scenario/faults.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "base/yaml/proto_reader.h"
#include "proto/scenario.pb.h"

namespace slicesim {
namespace {

// `kind` is specified.
const std::vector<std::string>& KeysOfKind(proto::Fault::Kind kind) {
  static const std::map<proto::Fault::Kind, std::vector<std::string>> kKeys = {
      {proto::Fault::KIND_SLOW_LINK, {"from", "to", "factor"}},
      {proto::Fault::KIND_LINK_DOWN, {"from", "to"}},
      {proto::Fault::KIND_SWITCH_DOWN, {"axis"}},
      {proto::Fault::KIND_SLOW_CHIP, {"chip", "factor"}},
      {proto::Fault::KIND_SLOW_HOST, {"host", "factor"}},
      {proto::Fault::KIND_HOST_DOWN, {"host"}}};
  return kKeys.at(kind);
}

absl::Status CheckFaultKeys(const proto::Fault& spec, const std::string& key,
                            const std::string& kind) {
  const std::vector<std::string>& wanted = KeysOfKind(spec.kind());
  const std::pair<const char*, bool> given[] = {
      {"from", !spec.from().empty()}, {"to", !spec.to().empty()}, {"axis", spec.has_axis()},
      {"chip", !spec.chip().empty()}, {"host", spec.has_host()},  {"factor", spec.has_factor()}};
  for (const auto& [name, is_given] : given) {
    if (is_given == (std::ranges::count(wanted, name) > 0)) continue;
    return BadKey(absl::StrCat(key, ".", name),
                  absl::StrCat(kind, is_given ? " takes no " : " needs ", name),
                  absl::StrCat("give it ", absl::StrJoin(wanted, ", ")));
  }
  return absl::OkStatus();
}

absl::StatusOr<int> ChipOfFault(const google::protobuf::RepeatedField<int>& listed,
                                const std::string& key, const Torus& torus) {
  Coordinates at = {0, 0, 0};
  std::copy_n(listed.begin(), std::min<size_t>(listed.size(), kAxes), at.begin());
  if (listed.size() > kAxes || !torus.Contains(at)) {
    return BadKey(key,
                  absl::StrCat("a ", torus.ShapeText(), " slice has no chip [",
                               absl::StrJoin(listed, ", "), "]"),
                  absl::StrCat("give coordinates from ", torus.ChipText(0), " to ",
                               torus.ChipText(torus.chips() - 1)));
  }
  return torus.ChipAt(at);
}

absl::Status NameLink(const proto::Fault& spec, const std::string& key, const Torus& torus,
                      Fault& fault) {
  ASSIGN_OR_RETURN(const int from, ChipOfFault(spec.from(), key + ".from", torus));
  ASSIGN_OR_RETURN(const int to, ChipOfFault(spec.to(), key + ".to", torus));
  std::vector<std::string> neighbours;
  for (int direction = 0; direction < kDirections; ++direction) {
    const int link = torus.Link(from, direction);
    if (torus.Target(link) == to) fault.links = {link, torus.Reverse(link)};
    if (torus.Target(link) != kNoChip) neighbours.push_back(torus.ChipText(torus.Target(link)));
  }
  fault.part = absl::StrCat("the link ", torus.ChipText(from), " - ", torus.ChipText(to));
  if (!fault.links.empty()) return absl::OkStatus();
  return BadKey(key + ".to",
                absl::StrCat("no link joins ", torus.ChipText(from), " and ", torus.ChipText(to)),
                neighbours.empty() ? "use a larger slice"
                                   : "name a neighbour: " + absl::StrJoin(neighbours, ", "));
}

// A switch serves the same one of the 16 places on every cube's two faces across its axis.
absl::Status NameSwitch(const proto::Fault& spec, const std::string& key, const Torus& torus,
                        Fault& fault) {
  const auto* const name = std::ranges::find(kAxisNames, Canonical(spec.axis()));
  if (name == kAxisNames.end()) {
    return BadKey(key + ".axis", absl::StrCat(Quoted(spec.axis()), " is not a physical axis"),
                  "use x, y or z");
  }
  const int axis = static_cast<int>(name - kAxisNames.begin());
  const bool of_cubes =
      std::ranges::all_of(torus.shape(), [](int length) { return length % kCubeSide == 0; });
  for (int chip = 0; chip < torus.chips() && of_cubes; ++chip) {
    Coordinates past_face = torus.CoordinatesOf(chip);
    ++past_face[axis];
    const int link = torus.Link(chip, Direction(axis, true));
    if (torus.Target(link) != kNoChip &&
        std::ranges::all_of(past_face, [](int at) { return at % kCubeSide == 0; })) {
      fault.links.insert(fault.links.end(), {link, torus.Reverse(link)});
    }
  }
  fault.part = absl::StrCat("an optical switch on ", *name);
  if (!fault.links.empty()) return absl::OkStatus();
  return BadKey(key + ".kind",
                absl::StrCat("this ", torus.ShapeText(), " slice has no optical switch on ", *name),
                "use a slice built from 4x4x4 cubes, or link_down");
}

absl::Status NamePart(const proto::Fault& spec, const std::string& key, const Machine& machine,
                      Fault& fault) {
  if (!spec.from().empty()) return NameLink(spec, key, machine.torus(), fault);
  if (spec.has_axis()) return NameSwitch(spec, key, machine.torus(), fault);
  if (!spec.chip().empty()) {
    ASSIGN_OR_RETURN(fault.chip, ChipOfFault(spec.chip(), key + ".chip", machine.torus()));
    fault.part = "chip " + machine.torus().ChipText(*fault.chip);
    return absl::OkStatus();
  }
  fault.host = spec.host();
  fault.part = absl::StrCat("host ", spec.host());
  if (spec.host() < machine.hosts_per_slice()) return absl::OkStatus();
  return BadKey(key + ".host",
                absl::StrCat("there is no host ", spec.host(), ": a slice has ",
                             Count(machine.hosts_per_slice(), "host")),
                "count hosts from 0 within a slice, and name the slice with slice");
}

absl::StatusOr<Fault> BuildFault(const proto::Fault& spec, const std::string& key,
                                 const Machine& machine) {
  if (spec.kind() == proto::Fault::KIND_UNSPECIFIED) {
    return BadKey(key, "this fault has no kind", "say what is wrong, such as kind: slow_chip");
  }
  Fault fault{
      .kind = EnumSpelling(*proto::Fault::Kind_descriptor()->FindValueByNumber(spec.kind())),
      .slice = spec.slice(),
      .factor = spec.factor(),
      .at = Seconds(spec.at()),
      .until = spec.has_until() ? Seconds(spec.until()) : Seconds::Infinite()};
  RETURN_IF_ERROR(CheckFaultKeys(spec, key, fault.kind));
  if (fault.slice >= machine.slices()) {
    return BadKey(
        key + ".slice",
        absl::StrCat("there is no slice ", fault.slice, ": slice.node_count is ", machine.slices()),
        "count slices from 0");
  }
  if (fault.until <= fault.at) {
    return BadKey(key + ".until",
                  absl::StrCat("the fault ends at ", Format(fault.until), ", but starts at ",
                               Format(fault.at)),
                  "make until later than at; both count from the start of the workload");
  }
  RETURN_IF_ERROR(NamePart(spec, key, machine, fault));
  if (machine.slices() > 1) absl::StrAppend(&fault.part, " of slice ", fault.slice);
  return fault;
}

}  // namespace

absl::StatusOr<std::vector<Fault>> BuildFaults(const proto::Scenario& spec,
                                               const Machine& machine) {
  if (spec.faults_size() > kMaxFaults) {
    return BadKey("faults",
                  absl::StrCat("faults is past the limit of ", Count(kMaxFaults, "fault")),
                  "list fewer");
  }
  std::vector<Fault> faults;
  for (const proto::Fault& fault : spec.faults()) {
    ASSIGN_OR_RETURN(Fault built,
                     BuildFault(fault, absl::StrCat("faults[", faults.size(), "]"), machine));
    faults.push_back(std::move(built));
  }
  return faults;
}

}  // namespace slicesim
