#include "topology/catalogue.h"

#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "base/embedded_file.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "base/yaml/proto_reader.h"

namespace slicesim {
namespace {

constexpr EmbeddedFile kCatalogueFiles[] = {
#include "topology/data.inc"
};

struct Catalogue {
  std::vector<proto::Generation> generations;
  proto::Hardware calibration;
  proto::Calibration prior;
};

absl::StatusOr<Catalogue> ReadCatalogue() {
  Catalogue catalogue;
  for (const EmbeddedFile& file : kCatalogueFiles) {
    ASSIGN_OR_RETURN(const YamlNode root, ParseYaml(file.contents, file.name));
    const absl::string_view name = file.name;
    RETURN_IF_ERROR(name == "calibration.yaml"
                        ? ReadProto(root.children.at(0), catalogue.calibration)
                    : name == "prior.yaml" ? ReadProto(root, catalogue.prior)
                                           : ReadProto(root, catalogue.generations.emplace_back()));
  }
  return catalogue;
}

const Catalogue& TheCatalogue() {
  static const absl::StatusOr<Catalogue> catalogue = ReadCatalogue();
  if (!catalogue.ok()) throw std::logic_error(catalogue.status().ToString());
  return *catalogue;
}

}  // namespace

const std::vector<proto::Generation>& Generations() { return TheCatalogue().generations; }

absl::StatusOr<const proto::Generation*> FindGeneration(absl::string_view name) {
  const std::string wanted = Canonical(name);
  std::vector<std::string> names;
  for (const proto::Generation& generation : Generations()) {
    if (std::ranges::count(generation.type_prefixes(), wanted) > 0) return &generation;
    names.push_back(generation.name());
  }
  const bool ironwood = wanted.starts_with("v7") || wanted == "ironwood";
  return BadInput(absl::StrCat("there is no TPU generation ", Quoted(name)),
                  ironwood ? "did you mean tpu7x?" : SuggestFrom(name, names));
}

const proto::Hardware& ShippedCalibration() { return TheCatalogue().calibration; }

const proto::Calibration& PriorCalibration() { return TheCatalogue().prior; }

}  // namespace slicesim
