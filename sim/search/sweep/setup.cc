#include "sim/search/sweep/setup.h"

#include <algorithm>
#include <boost/crc.hpp>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "base/version.h"
#include "base/yaml/path.h"
#include "base/yaml/proto_reader.h"
#include "sim/workload/profile/profile_files.h"
#include "topology/mesh_builder.h"

namespace slicesim {
namespace {

// CRC-64 as in ECMA-182. It has to be the same on every machine, which Abseil's hash is not.
using Checksum = boost::crc_optimal<64, 0x42F0E1EBA9EA3693>;

// By HLO file or profile, the sizes of the mesh axes that it runs on.
using CompiledSizes = std::map<std::string, std::vector<int>>;

std::optional<std::vector<int>> AxisSizesOf(const proto::Scenario& spec) {
  const absl::StatusOr<Machine> machine = BuildMachine(spec.slice(), spec.hardware());
  if (!machine.ok()) return std::nullopt;
  const absl::StatusOr<std::vector<MeshAxis>> axes = ResolveMeshAxes(spec.mesh(), *machine);
  if (!axes.ok()) return std::nullopt;
  std::vector<int> sizes(axes->size());
  std::ranges::transform(*axes, sizes.begin(), &MeshAxis::size);
  return sizes;
}

bool IsCompiled(const proto::Workload& workload) {
  return workload.has_hlo() || workload.has_profile();
}

absl::StatusOr<CompiledSizes> FindCompiledPrograms(const Variants& variants) {
  CompiledSizes programs;
  for (int index = 0; index < variants.size(); ++index) {
    const absl::StatusOr<ScenarioFile> file = variants.At(index).file;
    if (!file.ok() || !IsCompiled(file->spec.workload())) continue;
    const proto::Workload& workload = file->spec.workload();
    const std::optional<std::vector<int>> sizes = AxisSizesOf(file->spec);
    if (!sizes) continue;
    const std::vector<int>& first =
        programs
            .emplace(workload.has_hlo() ? workload.hlo().file() : workload.profile().file(), *sizes)
            .first->second;
    if (first == *sizes) continue;
    return Locate(
        BadKey(workload.has_hlo() ? "workload.hlo" : "workload.profile",
               absl::StrCat("the sweep varies the sizes of the mesh axes, from [",
                            absl::StrJoin(first, ", "), "] to [", absl::StrJoin(*sizes, ", "),
                            "], but the sharding of an HLO program is compiled in"),
               "vary the shape, the placement or the hardware instead, or use workload.train"),
        file->tree);
  }
  return programs;
}

// Whether any variant could run a compiled program. Only then is a pass over all variants needed.
bool MayRunCompiled(const proto::Scenario& spec) {
  return IsCompiled(spec.workload()) ||
         std::ranges::any_of(spec.sweep().vary(), [](const proto::Sweep::Variation& variation) {
           return variation.path() == "workload" || IsWithin(variation.path(), "workload.hlo") ||
                  IsWithin(variation.path(), "workload.profile");
         });
}

// Adds a file's bytes to the checksum. An unreadable one adds nothing: the variants that name it
// are refused anyway.
void AddFile(const std::filesystem::path& path, Checksum& checksum) {
  std::ifstream file(path, std::ios::binary);
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()).gcount() > 0)
    checksum.process_bytes(block.data(), file.gcount());
}

// The shapes that the variants read from config.json files. The base's is in its spec already.
void AddVariedShapes(const proto::Scenario& spec, const Variants& variants, Checksum& checksum) {
  const bool varies_model =
      std::ranges::any_of(spec.sweep().vary(), [](const proto::Sweep::Variation& variation) {
        return IsWithin("workload.train.model", variation.path()) ||
               IsWithin("workload.serve.model", variation.path());
      });
  for (int index = 0; varies_model && index < variants.size(); ++index) {
    const absl::StatusOr<ScenarioFile> file = variants.At(index).file;
    if (!file.ok() || !file->spec.workload().train().model().empty()) continue;
    const proto::Workload& workload = file->spec.workload();
    const std::string shape = workload.train().dimensions().SerializeAsString() +
                              workload.serve().dimensions().SerializeAsString();
    checksum.process_bytes(shape.data(), shape.size());
  }
}

void AddRequestTraces(const Variants& variants, Checksum& checksum) {
  std::set<std::filesystem::path> traces;
  for (int index = 0; index < variants.size(); ++index) {
    const absl::StatusOr<ScenarioFile> file = variants.At(index).file;
    if (!file.ok()) continue;
    const std::string& trace = file->spec.workload().serve().requests().trace();
    if (!trace.empty()) traces.insert(std::filesystem::path(file->folder) / trace);
  }
  for (const std::filesystem::path& trace : traces) AddFile(trace, checksum);
}

// A hash of all that decides the sweep's rows. Comments, layout and the file's own name do not
// count.
absl::StatusOr<std::string> FingerprintOf(const ScenarioFile& file, const Variants& variants) {
  Checksum checksum;
  const std::string text = absl::StrCat(Version(), file.spec.SerializeAsString(),
                                        absl::StrJoin(variants.At(0).set, "\n"));
  checksum.process_bytes(text.data(), text.size());
  AddVariedShapes(file.spec, variants, checksum);
  if (file.spec.workload().has_serve()) AddRequestTraces(variants, checksum);
  if (MayRunCompiled(file.spec)) {
    ASSIGN_OR_RETURN(const CompiledSizes programs, FindCompiledPrograms(variants));
    for (const auto& [name, sizes] : programs) {
      // A profile may be a folder.
      const auto paths = profile::FilesOfProfile(std::filesystem::path(file.folder) / name);
      if (!paths.ok()) continue;
      for (const std::filesystem::path& path : *paths) AddFile(path, checksum);
    }
  }
  return absl::StrCat(absl::Hex(checksum.checksum(), absl::kZeroPad16));
}

absl::StatusOr<std::string> ObjectiveOf(const ScenarioFile& file, const proto::Workload& workload) {
  const proto::Sweep::Objective asked = file.spec.sweep().objective();
  const bool has_tokens = workload.has_train() || workload.has_serve();
  if (file.spec.sweep().has_limits() && !workload.has_serve()) {
    return Locate(BadKey("sweep.limits", "limits are on latencies, which only workload.serve has",
                         "remove sweep.limits"),
                  file.tree);
  }
  if (asked == proto::Sweep::OBJECTIVE_UNSPECIFIED) return has_tokens ? "throughput" : "time";
  const std::string name =
      EnumSpelling(*proto::Sweep::Objective_descriptor()->FindValueByNumber(asked));
  if (has_tokens || asked == proto::Sweep::OBJECTIVE_TIME ||
      asked == proto::Sweep::OBJECTIVE_ENERGY)
    return name;
  return Locate(
      BadKey("sweep.objective",
             absl::StrCat("the objective ", name,
                          " counts tokens, which only workload.train and workload.serve have"),
             "use the objective time"),
      file.tree);
}

}  // namespace

absl::StatusOr<Shard> ParseShard(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, '/');
  Shard shard;
  if (parts.size() == 2 && absl::SimpleAtoi(parts[0], &shard.index) &&
      absl::SimpleAtoi(parts[1], &shard.count) && shard.index >= 0 && shard.index < shard.count)
    return shard;
  return BadInput(absl::StrCat("--shard ", Quoted(text), " is not a share of the sweep"),
                  "write K/N with K from 0 to N - 1, as in 0/4");
}

absl::StatusOr<SweepSetup> SetUpSweep(const ScenarioFile& file, std::span<const std::string> flags,
                                      Shard shard) {
  ASSIGN_OR_RETURN(Variants variants, Variants::Of(file, flags));
  ASSIGN_OR_RETURN(const ScenarioFile first, variants.At(0).file);
  ASSIGN_OR_RETURN(const std::string objective, ObjectiveOf(file, first.spec.workload()));
  ASSIGN_OR_RETURN(const std::string fingerprint, FingerprintOf(file, variants));

  proto::SweepResult header;
  header.set_slicesim_version(Version());
  header.set_format_version(kSweepFormatVersion);
  header.set_fingerprint(fingerprint);
  header.set_objective(objective);
  header.mutable_varied()->Add(variants.varied().begin(), variants.varied().end());
  header.set_variants(variants.size());
  header.set_shard(shard.index);
  header.set_shards(shard.count);
  return SweepSetup{std::move(variants), std::move(header), file.spec.sweep().limits()};
}

std::vector<int> VariantsOfShard(const proto::SweepResult& header) {
  std::vector<int> variants;
  for (int64_t index = header.shard(); index < header.variants(); index += header.shards())
    variants.push_back(static_cast<int>(index));
  return variants;
}

}  // namespace slicesim
