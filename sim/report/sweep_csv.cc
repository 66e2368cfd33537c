#include "absl/strings/str_join.h"
#include "sim/report/csv.h"
#include "sim/report/shell_words.h"
#include "sim/report/sweep_report.h"
#include "sim/report/sweep_settings.h"

namespace slicesim {
namespace {

using NamedCells = std::vector<std::pair<std::string, CsvCell>>;

NamedCells SweepCells(const proto::SweepRow& row, const std::vector<std::string>& paths) {
  NamedCells cells;
  const auto add = [&](bool known, const NamedCells& some) {
    for (const auto& [name, cell] : some) cells.emplace_back(name, known ? cell : CsvCell());
  };
  for (const std::string& path : paths) cells.emplace_back(path, ValueAt(row, path));
  cells.emplace_back("status", row.status());
  add(row.status() == "ok", {{"behind_best", row.behind_best()}});
  add(row.has_breakdown(), {{"score", row.score()},
                            {"chips", 1.0 * row.chips()},
                            {"total_seconds", row.total_seconds()},
                            {"compute_seconds", row.breakdown().compute_seconds()},
                            {"exposed_ici_seconds", row.breakdown().exposed_ici_seconds()},
                            {"exposed_dcn_seconds", row.breakdown().exposed_dcn_seconds()},
                            {"idle_seconds", row.breakdown().idle_seconds()},
                            {"bottleneck", row.bottleneck()},
                            {"exposed_over", absl::StrJoin(row.exposed_over(), " ")}});
  const proto::TrainResult& train = row.train();
  add(row.has_train(), {{"tokens_per_second", train.tokens_per_second()},
                        {"mfu", train.mfu()},
                        {"usd_per_million_tokens", train.usd_per_million_tokens()},
                        {"state_bytes_per_device", train.state_bytes_per_device()},
                        {"activation_bytes_per_device", train.activation_bytes_per_device()}});
  add(row.has_job(),
      {{"goodput", row.job().goodput()}, {"expected_seconds", row.job().expected_seconds()}});
  const auto append_code = [](std::string* out, const auto& finding) { *out += finding.code(); };
  add(true, {{"findings", absl::StrJoin(row.findings(), " ", append_code)},
             {"reason", row.reason()},
             {"variant", 1.0 * row.variant()},
             {"set", ShellWords(row.set())},
             {"maxtext_flags", ShellWords(row.maxtext_flags())}});
  add(row.has_interval(), {{"low_seconds", row.interval().low_seconds()},
                           {"high_seconds", row.interval().high_seconds()}});
  add(row.status() == "ok", {{"tied_with_best", CsvFlag(row.tied_with_best())}});
  add(row.has_train(), {{"tight", CsvFlag(row.tight())}});
  add(row.has_job(), {{"usd", row.job().usd()}});
  const proto::ServeResult& serve = row.serve();
  add(row.has_serve(), {{"output_tokens_per_second", serve.output_tokens_per_second()},
                        {"usd_per_million_output_tokens", serve.usd_per_million_tokens()},
                        {"median_ttft_seconds", serve.ttft().median_seconds()},
                        {"p99_ttft_seconds", serve.ttft().p99_seconds()},
                        {"median_tpot_seconds", serve.tpot().median_seconds()},
                        {"p99_itl_seconds", serve.itl().p99_seconds()}});
  const proto::Energy& energy = row.energy();
  add(row.has_energy(), {{"joules", energy.joules()}});
  add(energy.has_job_joules(), {{"job_joules", energy.job_joules()}});
  add(energy.has_joules_per_million_tokens(),
      {{"joules_per_million_tokens", energy.joules_per_million_tokens()}});
  return cells;
}

}  // namespace

std::string ToCsv(const proto::SweepResult& sweep) {
  const std::vector<std::string> paths = SettingColumns(sweep);
  std::vector<CsvCell> line;
  for (const auto& [name, cell] : SweepCells({}, paths)) line.emplace_back(name);
  std::string csv = CsvRow(line);
  for (const proto::SweepRow& row : sweep.rows()) {
    std::ranges::transform(SweepCells(row, paths), line.begin(), &NamedCells::value_type::second);
    csv += CsvRow(line);
  }
  return csv;
}

}  // namespace slicesim
