#include "qbsp/space/splitter.h"

namespace quatmap::qbsp {
namespace {

/// A cut this near a piece's edge leaves a sliver, which costs no face.
constexpr float kGraze = 0.02F;

// Costs are in pieces cut. Face and portal counts change little within a factor of two of these.
constexpr float kGainPerPiece = 0.15F;   // That the plane uses up.
constexpr float kGainPerWidth = 0.005F;  // Of those pieces, as one square: large walls hide most.

struct Effort {
  std::size_t candidates;
  std::size_t sample;    // Pieces that each is tried on.
  float imbalance_cost;  // For each piece that one side has over the other.
};

constexpr Effort kQuick{10, 256, 0.08F};
constexpr Effort kLean{32, 4096, 0.02F};

}  // namespace

Piece to_piece(const Boundary& boundary, Polygon polygon) {
  const Box bounds = Box::around(polygon);
  const double size = area(polygon);
  const bool sliver = size < kGraze * length(bounds.size());
  return {{std::move(polygon), boundary.plane, sliver ? Tier::kUnseen : boundary.tier,
           boundary.look, boundary.whole},
          Vec3f(bounds.low),
          Vec3f(bounds.high),
          static_cast<float>(size)};
}

void SplitterChooser::find_candidates(std::span<const Piece> pieces, Tier tier, std::size_t limit) {
  candidates_.clear();
  for (const Piece& piece : pieces) {
    if (piece.boundary.tier > tier) continue;
    int& slot = slot_of_plane_[piece.boundary.plane / 2];
    if (slot < 0) {
      slot = static_cast<int>(candidates_.size());
      candidates_.push_back({piece.boundary.plane & ~1});
    }
    candidates_[slot].pieces += 1;
    candidates_[slot].area += piece.area;
  }
  for (const Candidate& candidate : candidates_) slot_of_plane_[candidate.plane / 2] = -1;
  if (candidates_.size() <= limit) return;
  std::ranges::nth_element(candidates_, candidates_.begin() + static_cast<std::ptrdiff_t>(limit),
                           {}, [](const Candidate& c) { return std::pair(-c.area, c.plane); });
  candidates_.resize(limit);
}

void SplitterChooser::take_sample(std::span<const Piece> pieces, std::size_t stride) {
  const std::size_t size = (pieces.size() + stride - 1) / stride;
  sample_.resize(size);
  if (size > sides_.size()) {
    for (int axis = 0; axis < 3; ++axis) {
      middles_[axis].resize(size);
      radii_[axis].resize(size);
    }

    sides_.resize(size);
  }
  for (std::size_t i = 0; i < size; ++i) {
    const Piece& piece = *(sample_[i] = &pieces[i * stride]);
    for (int axis = 0; axis < 3; ++axis) {
      middles_[axis][i] = (piece.low[axis] + piece.high[axis]) / 2;
      radii_[axis][i] = (piece.high[axis] - piece.low[axis]) / 2;
    }
  }
}

SplitterChooser::Outcome SplitterChooser::try_axial(const Plane& plane) const {
  const int axis = major_axis(plane.normal);
  const auto dist = static_cast<float>(plane.dist);
  Outcome outcome;
  for (std::size_t i = 0; i < sample_.size(); ++i) {
    const float middle = middles_[axis][i] - dist;
    const int front = middle + radii_[axis][i] > kGraze ? 1 : 0;
    const int back = middle - radii_[axis][i] < -kGraze ? 1 : 0;
    outcome.front += front;
    outcome.back += back;
    outcome.cuts += front & back;
  }
  return outcome;
}

SplitterChooser::Outcome SplitterChooser::try_slanted(const Plane& plane) {
  const Vec3f normal(plane.normal);
  const Vec3f reach = abs(normal);
  const auto dist = static_cast<float>(plane.dist);
  Outcome outcome;
  const std::size_t size = sample_.size();
  for (std::size_t i = 0; i < size; ++i) {
    const float middle = dot(normal, {middles_[0][i], middles_[1][i], middles_[2][i]}) - dist;
    const float radius = dot(reach, {radii_[0][i], radii_[1][i], radii_[2][i]});
    const int front = middle + radius > kGraze ? 1 : 0;
    const int back = middle - radius < -kGraze ? 1 : 0;
    outcome.front += front;
    outcome.back += back;
    sides_[i] = front & back;
  }
  // Bounds can straddle the plane where the polygon does not.
  for (std::size_t i = 0; i < size; ++i) {
    if (sides_[i] == 0) continue;
    const auto side = static_cast<int>(side_of(sample_[i]->boundary.polygon, plane, kGraze));
    outcome.front += (side & 1) - 1;
    outcome.back += (side >> 1) - 1;
    outcome.cuts += side == 3 ? 1 : 0;
  }
  return outcome;
}

Splitter SplitterChooser::choose(std::span<const Piece> pieces) {
  Splitter best{pieces[0].boundary.plane & ~1, pieces[0].boundary.tier};
  if (pieces.size() == 1) return best;
  const bool quick = aim_ == Aim::kQuick;
  for (const Piece& piece : pieces) {
    best.tier = quick ? Tier::kUnseen : std::min(best.tier, piece.boundary.tier);
  }

  const Effort& effort = quick ? kQuick : kLean;
  find_candidates(pieces, best.tier, effort.candidates);
  if (candidates_.size() == 1) return {candidates_[0].plane, best.tier};
  const std::size_t stride = 1 + pieces.size() / effort.sample;
  take_sample(pieces, stride);
  float least = std::numeric_limits<float>::infinity();
  for (const Candidate& candidate : candidates_) {
    const Plane& plane = planes_[candidate.plane];
    const auto [front, back, cuts] = plane.is_axial() ? try_axial(plane) : try_slanted(plane);
    const float cost = (cuts + effort.imbalance_cost * std::abs(front - back)) * stride -
                       kGainPerPiece * candidate.pieces - kGainPerWidth * std::sqrt(candidate.area);
    if (cost < least || (cost == least && candidate.plane < best.plane)) {
      least = cost;
      best.plane = candidate.plane;
    }
  }
  return best;
}

}  // namespace quatmap::qbsp
