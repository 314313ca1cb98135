#include "qvis/sets.h"

#include <bit>

#include "base/parallel.h"
#include "qvis/flow.h"

namespace quatmap::qvis {
namespace {

using bsp::BitMatrix;
using Word = BitMatrix::Word;

/// Cluster c is traced in wave c % kWaves, and skips the clusters of earlier waves that did not see
/// it. Fixed waves, unlike "whatever has finished", keep the result free of timing.
constexpr std::size_t kWaves = 8;

template <class Visit>
void for_each_bit(std::span<const Word> row, const Visit& visit) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    for (Word bits = row[i]; bits != 0; bits &= bits - 1) visit(i * 64 + std::countr_zero(bits));
  }
}

/// The clusters of the waves before `wave`, in each word of a row.
Word earlier_than(std::size_t wave) {
  Word bits = 0;
  for (std::size_t i = 0; i < 64; ++i) bits |= static_cast<Word>(i % kWaves < wave) << i;
  return bits;
}

}  // namespace

Sight compute_pvs(const PortalGraph& graph, bool fast, Log& log) {
  const std::size_t count = graph.cluster_count();
  Sight sight{BitMatrix(count), std::vector<std::uint64_t>(count)};
  BitMatrix seen_by(count);
  std::vector<std::unique_ptr<Flow>> flows(thread_count());
  Progress progress(log, "vis", count);
  for (std::size_t wave = 0; wave < std::min(kWaves, count); ++wave) {
    const Word earlier = earlier_than(wave);
    parallel_for((count - wave + kWaves - 1) / kWaves, [&](std::size_t i) {
      const std::size_t cluster = wave + i * kWaves;
      std::unique_ptr<Flow>& flow = flows[thread_index()];
      if (!flow) flow = fast ? make_flood(graph) : make_beam_flow(graph);
      std::vector<Word> hidden;
      for (const Word word : seen_by.row(cluster)) hidden.push_back(earlier & ~word);
      sight.work[cluster] = flow->trace(static_cast<int>(cluster), hidden, sight.pvs.row(cluster));
      progress.advance();
    });
    // Each task owns one word of every row.
    parallel_for((count + 63) / 64, [&](std::size_t word) {
      for (std::size_t from = word * 64 + wave; from < std::min(count, word * 64 + 64);
           from += kWaves) {
        for_each_bit(sight.pvs.row(from), [&](std::size_t to) { seen_by.set(to, from); });
      }
    });
  }
  // Each direction errs only by seeing too much, so a pair is kept if both see it.
  parallel_for(count, [&](std::size_t cluster) {
    const std::span<Word> row = sight.pvs.row(cluster);
    std::ranges::transform(row, seen_by.row(cluster), row.begin(), std::bit_and());
  });
  return sight;
}

BitMatrix compute_phs(const BitMatrix& pvs) {
  // Near clusters have near numbers, so most of a large map's row is zeros at either end.
  const auto used = parallel_map(pvs.size(), [&](std::size_t cluster) {
    std::span<const Word> words = pvs.row(cluster);
    while (!words.empty() && words.front() == 0) words = words.subspan(1);
    while (!words.empty() && words.back() == 0) words = words.first(words.size() - 1);
    return words;
  });
  BitMatrix phs(pvs.size());
  parallel_for(pvs.size(), [&](std::size_t cluster) {
    for_each_bit(pvs.row(cluster), [&](std::size_t seen) {
      Word* const heard = phs.row(cluster).data() + (used[seen].data() - pvs.row(seen).data());
      std::transform(used[seen].begin(), used[seen].end(), heard, heard, std::bit_or());
    });
  });
  return phs;
}

double mean_row(const BitMatrix& matrix) {
  double total = 0;
  for (const int bits : parallel_map(matrix.size(), [&](std::size_t cluster) {
         int count = 0;
         for (const Word word : matrix.row(cluster)) count += word == 0 ? 0 : std::popcount(word);
         return count;
       })) {
    total += bits;
  }
  return total / static_cast<double>(std::max<std::size_t>(matrix.size(), 1));
}

}  // namespace quatmap::qvis
