#include "sim/workload/hlo/heap.h"

#include <algorithm>
#include <tuple>

namespace slicesim::hlo {
namespace {

// Packing is quadratic, so only this many of the largest buffers are packed.
constexpr size_t kMostPacked = 4096;

// XLA's clock ticks at each allocation and each release.
struct HeapBlock {
  Bytes size;
  int allocated = 0;
  int released = 0;
  Bytes offset;
};

// In a step, results are allocated before operands are released.
std::vector<HeapBlock> HeapBlocksOf(const std::vector<Buffer>& buffers) {
  std::vector<HeapBlock> blocks;
  std::vector<std::tuple<int, bool, size_t>> events;
  for (const Buffer& buffer : buffers) {
    events.emplace_back(buffer.made_by, false, blocks.size());
    events.emplace_back(buffer.last_read_by, true, blocks.size());
    blocks.push_back({.size = buffer.size});
  }
  std::ranges::sort(events);
  int tick = 0;
  for (const auto& [step, is_release, block] : events)
    (is_release ? blocks[block].released : blocks[block].allocated) = tick++;
  return blocks;
}

// The smallest gap that holds it, or else above all that it meets. `placed` are by offset.
Bytes BestOffset(const HeapBlock& block, const std::vector<HeapBlock>& placed) {
  Bytes top;
  Bytes best_gap = Bytes::Infinite();
  Bytes best_offset;
  for (const HeapBlock& other : placed) {
    if (other.released < block.allocated || block.released < other.allocated) continue;
    if (const Bytes gap = other.offset - top; block.size <= gap && gap < best_gap) {
      best_gap = gap;
      best_offset = top;
    }
    top = std::max(top, other.offset + other.size);
  }
  return best_gap == Bytes::Infinite() ? top : best_offset;
}

Bytes PackInOrder(const std::vector<HeapBlock>& blocks) {
  std::vector<HeapBlock> placed;
  Bytes size;
  for (HeapBlock block : blocks) {
    block.offset = BestOffset(block, placed);
    size = std::max(size, block.offset + block.size);
    placed.insert(std::ranges::upper_bound(placed, block.offset, {}, &HeapBlock::offset), block);
  }
  return size;
}

}  // namespace

// XLA packs the largest first, and again the longest-lived first, and keeps the smaller heap.
Bytes HeapSizeOf(const std::vector<Buffer>& buffers) {
  std::vector<HeapBlock> blocks = HeapBlocksOf(buffers);
  const auto life = [](const HeapBlock& block) { return block.released - block.allocated; };
  std::ranges::stable_sort(blocks, std::greater(), [&](const HeapBlock& block) {
    return std::pair(block.size.value(), life(block));
  });
  blocks.resize(std::min(blocks.size(), kMostPacked));
  const Bytes by_size = PackInOrder(blocks);
  std::ranges::stable_sort(blocks, std::greater(), life);
  return std::min(by_size, PackInOrder(blocks));
}

}  // namespace slicesim::hlo
