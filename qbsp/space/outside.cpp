#include "qbsp/space/outside.h"

#include "base/parallel.h"

namespace quatmap::qbsp {
namespace {

/// Where three planes nearly meet in a line, open space holds leaves too small for the flood.
bool is_needle(const Cells& cells, int leaf) {
  return std::ranges::none_of(cells.exits(leaf),
                              [&](Step step) { return cells.portal(step).wide; });
}

/// Part of a boundary, by what is in front of it.
struct Exposure {
  int whole = 0;
  enum Ahead { kInside, kDetail, kNothing } ahead = kNothing;
  Polygon polygon;
};

std::vector<Exposure> exposures_on(const Node& node, const Survey& survey, const Labels& inside) {
  std::vector<Exposure> exposures;
  for (const Boundary& piece : node.boundaries) {
    survey.tree.push_ahead(node, piece.plane, piece.polygon, [&](int leaf, Polygon part) {
      const bool detail = survey.cells.of_leaf[leaf].fill.solidity == Solidity::kDetail;
      exposures.push_back({piece.whole,
                           inside[leaf] != 0 ? Exposure::kInside
                           : detail          ? Exposure::kDetail
                                             : Exposure::kNothing,
                           std::move(part)});
    });
  }
  return exposures;
}

/// Closes the mouths of the cracks that the flood did not enter.
void add_seams(std::vector<Boundary>& boundaries, const Survey& survey, const Labels& inside) {
  for (const Portal& portal : survey.cells.portals) {
    const auto [front, back] = portal.leaves;
    if ((inside[front] != 0) == (inside[back] != 0) || portal.node < 0) continue;
    if (survey.cells.of_leaf[inside[front] != 0 ? back : front].fill.opaque()) continue;
    boundaries.push_back({portal.polygon, survey.tree.nodes[portal.node].plane_id});
  }
}

}  // namespace

bool stands_in_void(const Survey& survey, Vec3 point) {
  if (!survey.tree.frame.contains(point)) return true;
  int clear = 0;
  for (const Plane& wall : box_planes(survey.tree.frame)) {
    bool blocked = false;
    const Polygon sightline{point, point - wall.normal * wall.distance(point)};
    survey.tree.push(survey.tree.root, sightline, {}, [&](int leaf, const Polygon&) {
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
      if (is_open(leaf) && !cells.of_leaf[leaf].thin && from_void.labels()[leaf] == 0)
        flood.fill(leaf, leaf + 1);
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
  std::vector<Exposure> exposures = parallel_concat(survey.tree.nodes.size(), [&](std::size_t n) {
    return exposures_on(survey.tree.nodes[n], survey, inside);
  });
  std::vector<std::array<bool, 3>> faces(all.size());
  for (const Exposure& exposure : exposures) faces[exposure.whole][exposure.ahead] = true;

  // Only a boundary that runs through a crack faces both ways, and has to be cut.
  std::vector<Boundary> kept;
  for (auto& [whole, ahead, polygon] : exposures) {
    if (faces[whole][Exposure::kNothing] && ahead == Exposure::kInside) {
      kept.push_back({std::move(polygon), all[whole].plane, all[whole].tier, all[whole].look});
    }
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto [inner, detail, nothing] = faces[i];
    const bool covered_structure = detail && all[i].tier < Tier::kDetail && all[i].look < 0;
    if (!nothing && (inner || covered_structure)) kept.push_back(std::move(all[i]));
  }
  add_seams(kept, survey, inside);
  return kept;
}

}  // namespace quatmap::qbsp
