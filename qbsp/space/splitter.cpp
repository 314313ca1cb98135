#include "qbsp/space/splitter.h"

#include <cstdlib>
#include <string>

namespace quatmap::qbsp {
namespace {

float T(const char* n, float d) {
  const char* v = std::getenv(n);
  return v ? std::stof(v) : d;
}
const float kBalance = T("BAL", 0.05), kSlant = T("SLANT", 1), kFacing = T("FACING", 0.5),
            kArea = T("AREA", 0.0), kDBal = T("DBAL", 0.02), kDFacing = T("DFACING", 0.5),
            kDSlant = T("DSLANT", 0), kUnseenCut = T("UNSEEN", 0.3), kDetailCut = T("DCUT", 1),
            kPow = T("POW", 1), kDArea = T("DAREA", 0);
const std::size_t kLean = T("LEAN", 64), kQuick = T("QUICK", 6);

/// A cut this near a piece's edge leaves a sliver, which costs no face.
constexpr float kGraze = 0.02F;

struct Candidate {
  int plane = 0;
  float pieces = 0;
  float area = 0;
};

/// The planes of the pieces in `tier` or before it: the `limit` that hold the most area.
std::vector<Candidate> candidates_of(std::span<const Piece> pieces, Tier tier, std::size_t limit) {
  const std::size_t slots = std::bit_ceil(2 * pieces.size());
  std::vector<int> table(slots, -1);
  std::vector<Candidate> candidates;
  candidates.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    if (piece.boundary.tier > tier) continue;
    const int plane = piece.boundary.plane & ~1;
    std::size_t slot = plane / 2 % slots;
    while (table[slot] >= 0 && candidates[table[slot]].plane != plane) slot = (slot + 1) % slots;
    if (table[slot] < 0) {
      table[slot] = static_cast<int>(candidates.size());
      candidates.push_back({plane});
    }
    candidates[table[slot]].pieces += 1;
    candidates[table[slot]].area += piece.area;
  }
  if (candidates.size() > limit) {
    std::ranges::nth_element(candidates, candidates.begin() + static_cast<std::ptrdiff_t>(limit),
                             {}, [](const Candidate& c) { return std::pair(-c.area, c.plane); });
    candidates.resize(limit);
  }
  return candidates;
}

struct Outcome {
  int front = 0;
  int back = 0;
  float cuts = 0;
};

float cut_cost(const Piece& p) {
  return p.boundary.look < 0 ? kUnseenCut : p.boundary.tier == Tier::kDetail ? kDetailCut : 1;
}

Outcome try_plane(std::span<const Piece> pieces, const Plane& plane) {
  Outcome outcome;
  const Vec3f normal(plane.normal);
  const Vec3f reach = abs(normal);
  const auto dist = static_cast<float>(2 * plane.dist);
  const bool axial = plane.is_axial();
  for (const Piece& piece : pieces) {
    const float middle = dot(normal, piece.low + piece.high) - dist;
    const float radius = dot(reach, piece.high - piece.low);
    int side = (middle + radius > 2 * kGraze ? 1 : 0) | (middle - radius < -2 * kGraze ? 2 : 0);
    if (side == 3 && !axial)
      side = static_cast<int>(side_of(piece.boundary.polygon, plane, kGraze));
    outcome.front += side & 1;
    outcome.back += side >> 1;
    if (side == 3) outcome.cuts += cut_cost(piece);
  }
  return outcome;
}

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

Splitter choose_splitter(std::span<const Piece> pieces, const Planes& planes, Aim aim) {
  Splitter best{pieces[0].boundary.plane & ~1, pieces[0].boundary.tier};
  if (pieces.size() == 1) return best;
  for (const Piece& piece : pieces) best.tier = std::min(best.tier, piece.boundary.tier);
  const bool quick = aim == Aim::kQuick;
  if (quick) best.tier = Tier::kUnseen;
  const bool detail = best.tier >= Tier::kDetail;
  float least = std::numeric_limits<float>::infinity();
  const float scale = std::pow(pieces.size() / 64.0F, kPow - 1);
  for (const Candidate& candidate : candidates_of(pieces, best.tier, quick ? kQuick : kLean)) {
    const Plane& plane = planes[candidate.plane];
    const Outcome o = try_plane(pieces, plane);
    const float imbalance = std::abs(o.front - o.back) * scale;
    const float cost =
        quick    ? o.cuts + 0.25F * imbalance - candidate.pieces + (plane.is_axial() ? 0 : 2)
        : detail ? o.cuts + kDBal * imbalance - kDFacing * candidate.pieces +
                       (plane.is_axial() ? 0 : kDSlant) - kDArea * std::sqrt(candidate.area)
                 : o.cuts + kBalance * imbalance - kFacing * candidate.pieces +
                       (plane.is_axial() ? 0 : kSlant) - kArea * std::sqrt(candidate.area);
    if (cost < least || (cost == least && candidate.plane < best.plane)) {
      least = cost;
      best.plane = candidate.plane;
    }
  }
  return best;
}

}  // namespace quatmap::qbsp
