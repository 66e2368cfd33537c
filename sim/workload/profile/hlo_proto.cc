// The field numbers are those of XLA's hlo.proto and xla_data.proto.
#include "sim/workload/profile/hlo_proto.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/limits.h"
#include "sim/workload/hlo/opcodes.h"
#include "sim/workload/profile/proto_groups.h"

namespace slicesim::profile {
namespace {

// Of a PrimitiveType. Most that are not listed are 8-bit floats.
int BitsOfType(int64_t type) {
  enum { kS16 = 3, kS32, kS64, kU16 = 7, kU32, kU64, kF16, kF32, kF64, kC64 = 15, kBf16 };
  enum { kS4 = 21, kU4, kF4 = 32 };
  if (type == kS4 || type == kU4 || type == kF4) return 4;
  if (type == kS16 || type == kU16 || type == kF16 || type == kBf16) return 16;
  if (type == kS32 || type == kU32 || type == kF32) return 32;
  return type == kS64 || type == kU64 || type == kF64 || type == kC64 ? 64 : 8;
}

Bytes ReadShapeSize(WireReader& in, int depth = 0) {
  enum { kType = 2, kDimensions = 3, kMembers = 4 };
  int64_t type = 0;
  Numbers dimensions;
  Bytes members;
  in.Message([&](int field) {
    if (field == kType) type = in.Integer();
    if (field == kDimensions) in.Integers(dimensions);
    if (field == kMembers && depth < kMaxHloDepth) members += ReadShapeSize(in, depth + 1);
  });
  double bytes = BitsOfType(type) / 8.0;
  for (const int64_t size : dimensions) bytes = std::clamp(bytes * size, 0.0, 0x1p62);
  return members > Bytes() ? members : Bytes(bytes);
}

struct ProtoInstruction {
  std::string name;
  std::string opcode;
  Bytes result;
  Numbers callees;
  std::string rule;  // An iota or a mesh, in place of listed groups.
  std::vector<std::string> groups;
  std::string numbering;  // The attributes that say what the numbers in its groups count.

  // Nothing if it is no collective, or if its groups are in a form that is not read.
  std::optional<InnerCollective> AsCollective() const {
    if (hlo::RoleOfOpcode(opcode) != hlo::Role::kCollective) return std::nullopt;
    if (rule.empty() && groups.empty()) return std::nullopt;
    const char* key =
        opcode == "collective-permute" ? ", source_target_pairs=" : ", replica_groups=";
    const std::string listed = rule.empty() ? "{" + absl::StrJoin(groups, ",") + "}" : rule;
    return InnerCollective{opcode, absl::StrCat(numbering, key, listed), result};
  }
};

void ReadDeviceList(WireReader& in, ProtoInstruction& instruction) {
  enum { kGroups = 1, kIota = 2 };
  in.Message([&](int field) {
    if (field == kGroups) instruction.groups.push_back(ReadListedGroup(in));
    if (field == kIota) instruction.rule = ReadIotaGroups(in);
  });
}

ProtoInstruction ReadProtoInstruction(WireReader& in) {
  enum { kName = 1, kOpcode = 2, kShape = 3, kChannel = 26, kCallees = 38, kGroups = 49 };
  enum { kPairs = 52, kGlobalIds = 71, kDeviceList = 87, kIota = 92, kMesh = 93 };
  ProtoInstruction read;
  in.Message([&](int field) {
    if (field == kName) read.name = in.Text();
    if (field == kOpcode) read.opcode = in.Text();
    if (field == kShape) read.result = ReadShapeSize(in);
    if (field == kChannel) read.numbering += ", channel_id=1";
    if (field == kCallees) in.Integers(read.callees);
    if (field == kGroups) read.groups.push_back(ReadListedGroup(in));
    if (field == kPairs) read.groups.push_back(ReadPair(in));
    if (field == kGlobalIds) read.numbering += ", use_global_device_ids=true";
    if (field == kDeviceList) ReadDeviceList(in, read);
    if (field == kIota) read.rule = ReadIotaGroups(in);
    if (field == kMesh) read.rule = ReadMeshGroups(in);
  });
  return read;
}

// By computation, the first collective in it. Callees come before their callers.
using CollectivesByComputation = absl::flat_hash_map<int64_t, InnerCollective>;

void ReadComputation(WireReader& in, CollectivesByComputation& known, Program& program) {
  enum { kInstructions = 2, kId = 5 };
  int64_t id = 0;
  std::optional<InnerCollective> first;
  in.Message([&](int field) {
    if (field == kId) id = in.Integer();
    if (field != kInstructions) return;
    const ProtoInstruction instruction = ReadProtoInstruction(in);
    if (!first) first = instruction.AsCollective();
    const bool wraps = instruction.opcode == "fusion" || instruction.opcode == "async-start";
    const auto inner =
        wraps && !instruction.callees.empty() ? known.find(instruction.callees[0]) : known.end();
    if (inner == known.end()) return;
    program.collectives[instruction.name] = inner->second;
    if (!first) first = inner->second;
  });
  if (first) known[id] = *std::move(first);
}

void ReadDeviceAssignment(WireReader& in, Program& program) {
  enum { kPartitions = 3 };
  std::vector<Numbers> partitions;  // Each has a device for every replica.
  in.Message([&](int field) {
    if (field == kPartitions) partitions.push_back(ReadNumbers(in));
  });
  if (partitions.empty()) return;
  const size_t replicas = std::ranges::min(partitions, {}, &Numbers::size).size();
  program.replicas = static_cast<int64_t>(replicas);
  program.partitions = std::ssize(partitions);
  program.device_ids.clear();
  for (size_t replica = 0; replica < replicas; ++replica) {
    for (const Numbers& partition : partitions) program.device_ids.push_back(partition[replica]);
  }
}

}  // namespace

std::optional<Program> ReadHloProto(const std::string& bytes) {
  enum { kModule = 1, kComputations = 3, kDeviceAssignment = 15 };
  Program program;
  CollectivesByComputation collectives;
  WireReader in(bytes);
  in.Fields([&](int part) {
    if (part != kModule) return;
    in.Message([&](int field) {
      if (field == kComputations) ReadComputation(in, collectives, program);
      if (field == kDeviceAssignment) ReadDeviceAssignment(in, program);
    });
  });
  return in.ok() ? std::optional(std::move(program)) : std::nullopt;
}

}  // namespace slicesim::profile
