// The kernels of a serving step on one device. Each list is for all layers together.
#pragma once

#include <vector>

#include "sim/workload/serve/serve_config.h"
#include "topology/hardware.h"

namespace slicesim {

// All that a step does with each of its tokens, but for attention and routed experts.
std::vector<Kernel> TokenKernels(const ServeConfig& config, const Hardware& hardware,
                                 double tokens);

// The routed experts, on the device that has most to do.
std::vector<Kernel> RoutedKernels(const ServeConfig& config, const Hardware& hardware,
                                  double tokens);

// The logits of each request's last token, and the choice of its next.
std::vector<Kernel> SamplingKernels(const ServeConfig& config, double requests);

// Attention in `layers` layers, over so many pairs of a query and a key. Queries that decode each
// read their own keys, while those of a prompt share them.
Kernel PagedAttentionKernel(const ServeConfig& config, const Attention& whole, double layers,
                            double pairs, bool decoding);

// The pairs of a query and a key in a request's first `tokens`. In linear attention, a token and
// the state are one pair.
double PairsUpTo(const Attention& attention, double tokens);

}  // namespace slicesim
