// How far the beams from one source portal have come, and which cluster they should cross next.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "qvis/graph.h"

namespace quatmap::qvis {

/// The part of a portal that lines from the source may come through.
struct Opening {
  Outline outline;
  const Passage* passage;
  int growths;
  bool waiting;
  int next_waiting;  // Another opening into the same cluster.
};

class Frontier {
 public:
  explicit Frontier(const PortalGraph& graph)
      : graph_(graph),
        order_(graph.tree),
        opening_at_(graph.passages.size(), kNone),
        first_waiting_(graph.cluster_count(), kNone),
        cluster_at_rank_(graph.cluster_count()),
        waiting_ranks_((graph.cluster_count() + 63) / 64) {}

  /// Forgets all openings. None may be waiting.
  void restart(const Passage& source) {
    for (const Opening& opening : openings()) opening_at_[index_of(*opening.passage)] = kNone;
    opening_count_ = 0;
    order_.look_from(Vec3(source.centre) + Vec3(source.forward) * tolerance::kSightMargin);
    next_rank_ = 0;
  }

  [[nodiscard]] std::span<const Opening> openings() const {
    return std::span(openings_).first(opening_count_);
  }

  /// Null if no beam has reached `passage`.
  [[nodiscard]] const Opening* find(const Passage& passage) const {
    const int at = opening_at_[index_of(passage)];
    return at == kNone ? nullptr : &openings_[at];
  }

  /// Makes the opening of `passage` wait to be followed. The caller sets its outline.
  Opening& open(const Passage& passage) {
    int& at = opening_at_[index_of(passage)];
    if (at == kNone) {
      at = opening_count_++;
      if (at == std::ssize(openings_)) openings_.emplace_back();
      openings_[at].passage = &passage;
      openings_[at].growths = 0;
    }
    Opening& opening = openings_[at];
    if (std::exchange(opening.waiting, true)) return opening;
    opening.next_waiting = std::exchange(first_waiting_[passage.cluster], at);
    if (opening.next_waiting == kNone) enqueue(passage.cluster);
    return opening;
  }

  /// Clusters come from front to back, so that all beams enter one before any leaves it. That order
  /// is exact only for lines from the middle of the source; late beams wait for another sweep.
  [[nodiscard]] std::optional<int> next_cluster() {
    if (waiting_clusters_ == 0) return std::nullopt;
    std::size_t word = next_rank_ / 64;
    std::uint64_t bits = waiting_ranks_[word] & ~std::uint64_t{0} << next_rank_ % 64;
    while (bits == 0) {
      word = word + 1 == waiting_ranks_.size() ? 0 : word + 1;
      bits = waiting_ranks_[word];
    }
    next_rank_ = word * 64 + std::countr_zero(bits);
    waiting_ranks_[word] ^= std::uint64_t{1} << next_rank_ % 64;
    --waiting_clusters_;
    return cluster_at_rank_[next_rank_];
  }

  /// One of the openings that wait at `cluster`, or null once all have been taken.
  [[nodiscard]] const Opening* take_entry(int cluster) {
    if (first_waiting_[cluster] == kNone) return nullptr;
    Opening& opening = openings_[first_waiting_[cluster]];
    first_waiting_[cluster] = opening.next_waiting;
    opening.waiting = false;
    return &opening;
  }

 private:
  static constexpr int kNone = -1;

  [[nodiscard]] std::size_t index_of(const Passage& passage) const {
    return &passage - graph_.passages.data();
  }

  void enqueue(int cluster) {
    const int rank = order_.rank(cluster);
    cluster_at_rank_[rank] = cluster;
    waiting_ranks_[rank / 64] |= std::uint64_t{1} << rank % 64;
    ++waiting_clusters_;
  }

  const PortalGraph& graph_;
  DepthOrder order_;
  std::vector<Opening> openings_;  // Only the first `opening_count_` are in use.
  int opening_count_ = 0;
  std::vector<int> opening_at_;     // For each passage.
  std::vector<int> first_waiting_;  // For each cluster.
  std::vector<int> cluster_at_rank_;
  std::vector<std::uint64_t> waiting_ranks_;  // A bit for each.
  int waiting_clusters_ = 0;
  std::size_t next_rank_ = 0;
};

}  // namespace quatmap::qvis
