#include "sim/report/description_report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/report/csv.h"
#include "sim/report/sections.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

std::string WrappedAxes(const proto::System& system) {
  std::vector<std::string> axes;
  for (int axis = 0; axis < system.wrap_size(); ++axis) {
    if (system.wrap(axis)) axes.emplace_back(1, "xyz"[axis]);
  }
  return axes.empty() ? "none" : absl::StrJoin(axes, ", ");
}

std::string SystemFigures(const proto::System& system) {
  TextTable table({"", ""});
  table.AddRow({"peak bf16", Format(FlopsPerSecond(system.peak_flops_per_second()))});
  table.AddRow(
      {"ICI", Format(BytesPerSecond(system.ici_bytes_per_second())) + " per link, one way"});
  table.AddRow({"wraparound", WrappedAxes(system)});
  table.AddRow({"diameter", Count(system.diameter_hops(), "hop")});
  table.AddRow({"bisection", Format(BytesPerSecond(system.bisection_bytes_per_second())) +
                                 " per slice, one way"});
  table.AddRow({"DCN", Format(BytesPerSecond(system.dcn_bytes_per_second_per_host())) +
                           " per host, one way"});
  return table.Render();
}

std::string AxesSection(const proto::PlacedMesh& mesh) {
  TextTable table({"axis", ">size", ">ici", ">dcn", "lies on"});
  for (const proto::PlacedMesh::Axis& axis : mesh.axes()) {
    table.AddRow({axis.name(), absl::StrCat(axis.size()), absl::StrCat(axis.ici()),
                  absl::StrCat(axis.dcn()), PhysicalText(axis)});
  }
  return absl::StrCat("\nMesh (", mesh.placement(), " placement)\n", table.Render());
}

std::vector<int> FieldsOf(const proto::PlacedMesh& mesh, int rank) {
  const proto::PlacedMesh::Device& device = mesh.devices(rank);
  return {rank, device.slice(), device.host(), device.x(), device.y(), device.z(), device.core()};
}

std::string DevicesSection(const proto::PlacedMesh& mesh) {
  TextTable table({">rank", ">slice", ">host", ">x", ">y", ">z", ">core"});
  for (int rank = 0; rank < mesh.devices_size(); ++rank) {
    std::vector<std::string> cells;
    for (const int field : FieldsOf(mesh, rank)) cells.push_back(absl::StrCat(field));
    table.AddRow(std::move(cells));
  }
  return mesh.devices().empty() ? "" : "\nDevices\n" + table.Render();
}

}  // namespace

std::string ToText(const proto::Description& description) {
  const proto::System& system = description.system();
  const std::string gcloud =
      system.gcloud_flags().empty()
          ? ""
          : absl::StrCat("\nFor gcloud compute tpus queued-resources create\n  ",
                         system.gcloud_flags(), "\n");
  return absl::StrCat(SystemLine(system), SystemFigures(system), AxesSection(description.mesh()),
                      JaxSection(description.mesh()), gcloud,
                      FindingsSection(description.findings()), DevicesSection(description.mesh()));
}

std::string ToCsv(const proto::Description& description) {
  const proto::PlacedMesh& mesh = description.mesh();
  if (!mesh.devices().empty()) {
    std::string csv = "rank,slice,host,x,y,z,core\n";
    for (int rank = 0; rank < mesh.devices_size(); ++rank)
      absl::StrAppend(&csv, absl::StrJoin(FieldsOf(mesh, rank), ","), "\n");
    return csv;
  }
  std::string csv = "name,size,ici,dcn,physical\n";
  for (const proto::PlacedMesh::Axis& axis : mesh.axes()) {
    csv += CsvRow(
        {axis.name(), 1.0 * axis.size(), 1.0 * axis.ici(), 1.0 * axis.dcn(), PhysicalText(axis)});
  }
  return csv;
}

}  // namespace slicesim
