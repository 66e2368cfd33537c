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

}  // namespace

std::string TrainSection(const proto::TrainResult& train) {
  TextTable table({"", ""});
  const bool adapts = train.trainable_parameters() < train.parameters();
  table.AddRow(
      {"model", absl::StrCat(train.model(), "; ", ParametersText(train.parameters()), " parameters",
                             adapts ? absl::StrCat(", frozen beside ",
                                                   ParametersText(train.trainable_parameters()),
                                                   " in adapters")
                                    : "")});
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
  return "\nTraining\n" + table.Render();
}

}  // namespace slicesim
