// What a module does with each of its arrays, seen through fusions: how much of it is read and
// written, and whether it is bf16 that the CPU back end keeps as f32.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {

// What readers want of an array. Shares are of its elements.
struct Demand {
  double fixed_share = 0;    // Of all who read known places, added up.
  double dynamic_share = 0;  // Of the largest dynamic slice.
  bool exact = false;        // Someone reads it without first rounding it to 16 bits.

  double Share() const { return std::min(1.0, fixed_share + dynamic_share); }
  void Add(const Demand& other);
};

struct ArrayFlow {
  Demand demand;
  double written_share = 1;  // Below 1 after an update in place.
  bool widened = false;      // It is f32, and its values come unchanged from 16 bits.
  // The bits that the program gave its values, if the CPU back end holds them in more; otherwise 0.
  uint8_t program_bits = 0;
  int64_t parameter = -1;  // The parameter whose values it holds unchanged, if any.
};

class Dataflow {
 public:
  explicit Dataflow(const Module& module);

  // By array of the instruction's shape.
  std::span<const ArrayFlow> Of(int computation, int instruction) const;

  // What one instruction alone wants of one of its operands.
  Demand DemandOf(const Computation& computation, const Instruction& user, int operand) const;

  // Whether an f32 value comes from a narrower one by steps that nothing else reads. If something
  // does, the compiler may have merged a conversion of the program's with one of its own.
  bool IsWidenedForOneReader(int computation, int instruction) const;

 private:
  struct Flows {
    std::vector<ArrayFlow> arrays;
    std::vector<size_t> starts;      // By instruction, and one more.
    std::vector<int> readers;        // By instruction.
    std::vector<Demand> parameters;  // By number.
    bool only_rearranges = true;

    std::span<ArrayFlow> Of(int instruction) {
      return std::span(arrays).subspan(starts[instruction],
                                       starts[instruction + 1] - starts[instruction]);
    }
  };

  void TraceOrigins(const Computation& computation, int index, Flows& flows) const;
  void PassBitsIntoFusions();
  void PassDemandBack(const Computation& computation, int index, Flows& flows) const;

  const Module& module_;
  std::vector<Flows> flows_;  // By computation.
};

}  // namespace slicesim::hlo
