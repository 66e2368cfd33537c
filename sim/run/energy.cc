#include "sim/run/energy.h"

#include "absl/strings/str_cat.h"
#include "base/format.h"

namespace slicesim {
namespace {

Joules EnergyOfChips(int chips, const ChipPower& power, Seconds total, Seconds busy) {
  return chips * (power.idle * total + (power.busy - power.idle) * busy);
}

// Lost work is steps, with their stalls, that are done again.
double StepsExecuted(const proto::JobResult& job) {
  const double once = job.useful_seconds() + job.dispatch_seconds() + job.compile_seconds();
  return job.steps() * (1 + job.lost_work_seconds() / once);
}

// Of one step, or of a served load.
double TokensOfRun(const proto::Result& result) {
  return result.has_serve() ? result.serve().output_tokens_per_second() * result.total_seconds()
                            : result.train().tokens_per_step();
}

std::string PowerInWords(const ChipPower& power, const proto::Generation& generation) {
  const proto::Hardware::Power& published = generation.hardware().power();
  const bool is_published =
      power.idle.value() == published.idle() && power.busy.value() == published.busy();
  return absl::StrCat(
      "a chip draws ", Format(power.busy), " while it computes or communicates, and ",
      Format(power.idle), " otherwise",
      is_published
          ? absl::StrCat(": the mean and the minimum that Google measured on ", generation.name())
          : "");
}

}  // namespace

void ReportEnergy(const Machine& machine, Seconds busy, proto::Result& result) {
  const std::optional<ChipPower>& power = machine.hardware().power;
  if (!power) return;
  const Seconds total(result.total_seconds());
  proto::Energy& energy = *result.mutable_energy();
  Joules joules = EnergyOfChips(machine.chips(), *power, total, busy);
  double tokens = TokensOfRun(result);
  energy.set_joules(joules.value());
  energy.set_mean_watts(total > Seconds(0) ? joules.value() / total.value()
                                           : machine.chips() * power->idle.value());
  energy.add_assumptions(PowerInWords(*power, machine.generation()));
  if (result.has_job()) {
    const proto::JobResult& job = result.job();
    joules = EnergyOfChips(machine.chips(), *power, Seconds(job.expected_seconds()),
                           busy * StepsExecuted(job));
    tokens *= job.steps();
    energy.set_job_joules(joules.value());
    energy.add_assumptions(
        "the chips idle through checkpoints, restarts and waits for their hosts");
  }
  if (tokens > 0) energy.set_joules_per_million_tokens(1e6 * joules.value() / tokens);
}

}  // namespace slicesim
