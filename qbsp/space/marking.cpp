#include "qbsp/space/marking.h"

#include <algorithm>

namespace quatmap::qbsp {
namespace {

bool is_sealed(const Survey& survey, int leaf) { return survey.cells.of_leaf[leaf].fill.seals(); }

bool touches_solid(const Survey& survey, const Seed& seed) {
  return std::ranges::any_of(box_planes({{}, {}}), [&](const Plane& side) {
    return is_sealed(survey, survey.tree.leaf_at(seed.origin + side.normal * tolerance::kOnPlane));
  });
}

Marking mark_from(const Survey& survey, std::span<const Seed> seeds) {
  Marking marking;
  for (const Seed& seed : seeds) {
    const int leaf = leaf_of_seed(survey, seed);
    if (!is_sealed(survey, leaf)) marking.starts.push_back(leaf);
  }
  marking.inside = find_inside(survey.cells, marking.starts);
  return marking;
}

}  // namespace

int leaf_of_seed(const Survey& survey, const Seed& seed) {
  return survey.tree.leaf_at(seed.position());
}

Marking mark_inside(const Survey& survey, std::span<const Seed> seeds) {
  Marking all = mark_from(survey, seeds);
  if (!all.leaks()) return all;
  std::vector<Seed> sure, flush;
  for (const Seed& seed : seeds) {
    const bool outside = all.inside[leaf_of_seed(survey, seed)] == all.inside[kBeyond];
    (outside && touches_solid(survey, seed) ? flush : sure).push_back(seed);
  }
  if (flush.empty()) return all;
  Marking others = mark_from(survey, sure);
  if (others.starts.empty() || others.leaks()) return all;
  others.flush = std::move(flush);
  return others;
}

}  // namespace quatmap::qbsp
