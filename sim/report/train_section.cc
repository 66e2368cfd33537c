#include "sim/report/train_section.h"

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

std::string ParametersText(double parameters) {
  return parameters < 1e9 ? FormatNumber(parameters / 1e6) + " million"
                          : FormatNumber(parameters / 1e9) + " billion";
}

std::string MemoryText(const proto::TrainResult& train) {
  const Bytes state(train.state_bytes_per_device());
  const Bytes activations(train.activation_bytes_per_device());
  const Bytes gathered(train.gathered_bytes_per_device());
  return absl::StrCat(train.fits() ? "fits" : "does not fit", ", ",
                      FormatGibibytes(state + activations + gathered), " of ",
                      FormatGibibytes(Bytes(train.hbm_bytes_per_device())), ": state ",
                      FormatGibibytes(state), ", activations ", FormatGibibytes(activations),
                      ", gathered ", FormatGibibytes(gathered));
}

}  // namespace

std::string TrainSection(const proto::TrainResult& train) {
  TextTable table({"", ""});
  table.AddRow({"model", absl::StrCat(train.model(), "; ", ParametersText(train.parameters()),
                                      " parameters")});
  table.AddRow(
      {"tokens/s", absl::StrCat(FormatNumber(train.tokens_per_second()), " (",
                                FormatNumber(train.tokens_per_second_per_host()), " per host; ",
                                Count(train.tokens_per_step(), "token"), " per step)")});
  table.AddRow(
      {"MFU", FormatPercent(train.mfu()) +
                  " of the bf16 peak (MaxText's count: causal attention, no recomputation)"});
  if (train.usd_per_million_tokens() > 0) {
    table.AddRow(
        {"cost", FormatNumber(train.usd_per_million_tokens()) + " USD per million tokens"});
  }
  table.AddRow({"memory", MemoryText(train)});
  return "\nTraining\n" + table.Render();
}

}  // namespace slicesim
