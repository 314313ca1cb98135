#include "qbsp/space/outside.h"

#include "base/parallel.h"

namespace quatmap::qbsp {
namespace {

/// Where three planes nearly meet in a line, open space holds leaves too small for the flood.
bool is_needle(const Cells& cells, int leaf) {
  return std::ranges::none_of(cells.exits(leaf),
                              [&](Step step) { return cells.portal(step).wide; });
}

/// What is in front of a boundary, as bits.
enum Ahead : std::uint8_t { kInside = 1, kDetail = 2, kNothing = 4 };

Ahead ahead_in(int leaf, const Survey& survey, const Labels& inside) {
  if (inside[leaf] != 0) return kInside;
  return survey.cells.of_leaf[leaf].fill.solidity == Solidity::kDetail ? kDetail : kNothing;
}

std::vector<unsigned> look_ahead(std::size_t boundary_count, const Survey& survey,
                                 const Labels& inside) {
  using Sighting = std::pair<int, unsigned>;
  const auto sightings = parallel_concat<Sighting>(
      survey.tree.nodes.size(), [&](std::size_t n, std::vector<Sighting>& out) {
        for (const Boundary& piece : survey.tree.nodes[n].boundaries) {
          unsigned& seen = out.emplace_back(piece.whole, 0).second;
          survey.tree.push_ahead(
              survey.tree.nodes[n], piece.plane, piece.polygon,
              [&](int leaf, std::span<const Vec3>) { seen |= ahead_in(leaf, survey, inside); });
        }
      });
  std::vector<unsigned> ahead(boundary_count);
  for (const auto& [whole, seen] : sightings) ahead[whole] |= seen;
  return ahead;
}

/// Closes the mouths of the cracks that the flood did not enter.
void add_seams(std::vector<Boundary>& boundaries, const Survey& survey, const Labels& inside) {
  for (const Portal& portal : survey.cells.portals) {
    const auto [front, back] = portal.leaves;
    if ((inside[front] != 0) == (inside[back] != 0) || portal.node < 0) continue;
    if (survey.cells.of_leaf[inside[front] != 0 ? back : front].fill.opaque()) continue;
    boundaries.push_back(
        {{portal.polygon.begin(), portal.polygon.end()}, survey.tree.nodes[portal.node].plane_id});
  }
}

}  // namespace

bool stands_in_void(const Survey& survey, Vec3 point) {
  if (!survey.tree.frame.contains(point)) return true;
  int clear = 0;
  for (const Plane& wall : box_planes(survey.tree.frame)) {
    bool blocked = false;
    const Polygon sightline{point, point - wall.normal * wall.distance(point)};
    survey.tree.push(survey.tree.root, sightline, {}, [&](int leaf, std::span<const Vec3>) {
      blocked = blocked || survey.cells.of_leaf[leaf].fill.seals();
    });
    if (!blocked) ++clear;
  }
  return clear >= 3;
}

Labels find_inside(const Cells& cells, std::span<const int> starts) {
  const auto is_open = [&](int leaf) { return !cells.of_leaf[leaf].fill.seals(); };
  Flood flood(cells, is_open);
  for (const int leaf : starts) flood.fill(leaf, leaf + 1);
  if (starts.empty()) {
    Flood from_void(cells, is_open);
    from_void.fill(kBeyond, 1);
    for (int leaf = 0; leaf < std::ssize(cells.of_leaf); ++leaf) {
      if (is_open(leaf) && !cells.of_leaf[leaf].thin && from_void.labels()[leaf] == 0) {
        flood.fill(leaf, leaf + 1);
      }
    }
  }
  flood.creep([&](int leaf) {
    return is_open(leaf) ? is_needle(cells, leaf) : !cells.of_leaf[leaf].fill.opaque();
  });
  return flood.labels();
}

bool is_sealed_by(Solidity least, const Cells& cells, std::span<const int> starts) {
  Flood flood(cells, [&](int leaf) { return cells.of_leaf[leaf].fill.solidity < least; });
  flood.fill(kBeyond, 1);
  return std::ranges::none_of(starts, [&](int leaf) { return flood.labels()[leaf] != 0; });
}

std::vector<Step> way_out_through_detail(const Cells& cells, std::span<const int> starts) {
  if (is_sealed_by(Solidity::kStructural, cells, starts)) return {};
  return shortest_way(
      cells, starts,
      [&](int leaf) { return cells.of_leaf[leaf].fill.solidity != Solidity::kStructural; },
      [](int leaf) { return leaf == kBeyond; });
}

std::vector<Boundary> boundaries_inside(std::vector<Boundary> all, const Survey& survey,
                                        const Labels& inside) {
  const std::vector<unsigned> ahead = look_ahead(all.size(), survey, inside);
  std::vector<Boundary> kept;
  kept.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    Boundary& whole = all[i];
    const bool covered_structure =
        ahead[i] == kDetail && whole.tier < Tier::kDetail && whole.look < 0;
    if ((ahead[i] & kInside) == 0 && !covered_structure) continue;
    if ((ahead[i] & kNothing) == 0) {
      kept.push_back(std::move(whole));
      continue;
    }
    // It runs through a crack, or is a hint that sticks out of the map.
    survey.tree.push(
        survey.tree.root, whole.polygon, area_vector(whole.polygon),
        [&](int leaf, std::span<const Vec3> part) {
          if (inside[leaf] != 0) {
            kept.push_back({{part.begin(), part.end()}, whole.plane, whole.tier, whole.look});
          }
        });
  }
  add_seams(kept, survey, inside);
  return kept;
}

}  // namespace quatmap::qbsp
