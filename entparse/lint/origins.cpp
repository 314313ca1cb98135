// Origin brushes and pivots.
#include <fmt/core.h>

#include "bsp/flags.h"
#include "entparse/lint/linter.h"
#include "entparse/origin.h"

namespace quatmap::entparse {
namespace {

constexpr double kNearby = 256;  // How far a mapper might put a pivot from its brushes.
constexpr double kFarInSizes = 4;
constexpr std::size_t kMostCandidates = 1000;  // Keeps a wholly broken file quick.

double distance(const Box& bounds, Vec3 point) {
  return length(max(max(bounds.low - point, point - bounds.high), {}));
}

bool needs_pivot(const Subject& subject) {
  return subject.kind != nullptr && subject.kind->needs_pivot.holds(subject.entity);
}

/// An origin brush that serves no entity.
struct Stray {
  const Subject* owner;
  const Solid* brush;
};

/// A rotator with no pivot.
struct Orphan {
  const Subject* subject;
  Box bounds;
};

/// The one of `candidates` at the least `distance_to`, if that is near.
template <class T, class Distance>
const T* nearest(const std::vector<T>& candidates, const Distance& distance_to) {
  if (candidates.size() > kMostCandidates) return nullptr;
  const auto found = std::ranges::min_element(candidates, {}, distance_to);
  return found != candidates.end() && distance_to(*found) <= kNearby ? &*found : nullptr;
}

void report_missing(Linter& linter, const Orphan& orphan, const std::vector<Stray>& strays) {
  const Stray* stray = nearest(strays, [&](const Stray& each) {
    return distance(orphan.bounds, each.brush->bounds.centre());
  });
  std::string mend = linter.is_map() ? "add an origin brush to it"
                                     : "add an origin brush to it and compile the map again";
  if (stray != nullptr) {
    mend = fmt::format("move into it the stray origin brush at {} (line {}, in {})",
                       rounded(stray->brush->bounds.centre()), stray->brush->line,
                       stray->owner->classname());
  }
  linter.report(
      "origin-missing", *orphan.subject,
      fmt::format("{} has no origin brush, so it turns about 0 0 0", orphan.subject->classname()),
      mend);
}

void report_stray(Linter& linter, const Stray& stray, const std::vector<Orphan>& orphans) {
  const Orphan* orphan = nearest(orphans, [&](const Orphan& each) {
    return distance(each.bounds, stray.brush->bounds.centre());
  });
  const bool merged = stray.owner->is(trait::kMerged);
  std::string mend = merged ? "move it into the entity that turns about it, or delete it"
                            : "move the brushes that turn into the same entity";
  if (orphan != nullptr) {
    mend =
        fmt::format("move it into the {} nearby (entity {}, line {})", orphan->subject->classname(),
                    orphan->subject->index, orphan->subject->entity.line);
  }
  linter.report(
      merged ? "origin-misplaced" : "origin-only", *stray.owner, *stray.brush,
      merged ? fmt::format("an origin brush is in {}, which cannot move", stray.owner->classname())
             : "this entity has nothing but an origin brush",
      mend);
}

void check_faces(Linter& linter, const Subject& subject, const Solid& solid) {
  const auto flagged = [](const SolidSide& side) {
    return (side.flags.contents & contents::kOrigin) != 0;
  };
  const auto marked = std::ranges::count_if(solid.sides, [&](const SolidSide& side) {
    return flagged(side) || has_origin_texture(side.face);
  });
  if (marked == 0) return;
  if (marked < std::ssize(solid.sides)) {
    linter.report(
        "origin-mixed", subject, solid,
        fmt::format("{} of this brush's {} faces are origin faces, and the first makes it {}",
                    marked, solid.sides.size(),
                    is_origin_brush(solid) ? "an origin brush" : "an ordinary brush"),
        "give all its faces the origin texture, or none");
  } else if (!flagged(solid.sides.front())) {
    linter.report(
        "origin-mixed", subject, solid,
        "this origin brush lacks origin contents (bit 24), so other compilers make it a wall",
        "set the origin contents flag on its faces");
  }
}

void check_agreement(Linter& linter, const Subject& subject,
                     const std::vector<const Solid*>& brushes) {
  const Vec3 pivot = brushes.front()->bounds.centre();
  const auto other = std::ranges::find_if(brushes, [&](const Solid* brush) {
    return length(brush->bounds.centre() - pivot) > tolerance::kGridSnap;
  });
  const Pair* key = subject.entity.find("origin");
  if (other != brushes.end()) {
    linter.report("origin-multiple", subject, **other,
                  fmt::format("a second origin brush disagrees with the one at {} (line {})",
                              rounded(pivot), brushes.front()->line),
                  "delete one of them");
  } else if (key != nullptr &&
             length(*subject.entity.vector("origin") - pivot) > tolerance::kGridSnap) {
    linter
        .report("origin-conflict", subject,
                fmt::format("origin is {}, but the origin brush, which wins, is at {}",
                            in_quotes(key->value), rounded(pivot)),
                "remove the key")
        .at(*key)
        .fixed_by(erasing(*key));
  }
  const Vec3 on_grid{std::round(pivot.x), std::round(pivot.y), std::round(pivot.z)};
  if (needs_pivot(subject) && length(pivot - on_grid) > tolerance::kGridSnap) {
    linter.report("rotator-off-grid", subject, *brushes.front(),
                  "the pivot is off the grid, where id's compiler and q2tools-220 would move it",
                  "centre the origin brush on whole units");
  }
}

void check_brushes(Linter& linter, const Subject& subject, std::vector<Stray>& strays) {
  const auto solids = linter.level.solids_of(subject.index);
  std::vector<const Solid*> brushes;
  for (const Solid& solid : solids) {
    check_faces(linter, subject, solid);
    if (is_origin_brush(solid)) brushes.push_back(&solid);
  }
  if (subject.is(trait::kMerged) || brushes.size() == solids.size()) {
    for (const Solid* brush : brushes) strays.push_back({&subject, brush});
  } else if (!brushes.empty()) {
    check_agreement(linter, subject, brushes);
  }
}

Box world_bounds(const Linter& linter) {
  if (const bsp::Model* model = linter.level.model_of(0)) return model->bounds.box();
  Box bounds;
  for (const Subject& subject : linter.subjects) {
    if (!subject.is(trait::kMerged)) continue;
    for (const Solid& solid : linter.level.solids_of(subject.index)) bounds.add(solid.bounds);
  }
  return bounds;
}

void check_reach(Linter& linter, const Subject& subject, Vec3 pivot, const Box& world) {
  const Box bounds = Box::around(linter.level.corners(subject.index));
  if (bounds.empty()) return;
  const double gap = distance(bounds, pivot);
  const bool outside = !world.empty() && world.touches(bounds) && !world.contains(pivot);
  if (!outside && gap <= std::max(kNearby, kFarInSizes * max_component(bounds.size()))) return;
  linter.report("origin-far", subject,
                fmt::format("the pivot, {}, is {}{:.0f} units from the brushes", rounded(pivot),
                            outside ? "outside the world and " : "", gap),
                "move it to the hinge, unless this orbit is meant");
}

void check_keys(Linter& linter, const Subject& subject) {
  if (linter.is_map() && subject.is(trait::kMerged) &&
      subject.entity.vector("origin").value_or(Vec3{}) != Vec3{}) {
    linter
        .report("origin-ignored", subject,
                fmt::format("origin means nothing on {}, and upsets other compilers",
                            subject.classname()),
                "remove the key")
        .at(*subject.entity.find("origin"))
        .fixed_by(erasing(*subject.entity.find("origin")));
  }
  const auto rotation = subject.orientation.rotation();
  if (subject.is(trait::kTurnsModel) && !needs_pivot(subject) && rotation &&
      !same_pose(*rotation, {}) && is_brush_entity(subject.entity) &&
      !linter.level.pivot(subject.index)) {
    const Pair& key = *(subject.orientation.legacy != nullptr ? subject.orientation.legacy
                                                              : subject.orientation.stored.pair);
    linter
        .report("rotator-stray-angles", subject,
                fmt::format("{} {} turns this {} about 0 0 0, as it has no origin brush", key.key,
                            in_quotes(key.value), subject.classname()),
                "remove the key, or add an origin brush")
        .at(key);
  }
}

}  // namespace

void check_origins(Linter& linter) {
  const Box world = world_bounds(linter);
  std::vector<Stray> strays;
  std::vector<Orphan> orphans;
  for (const Subject& subject : linter.subjects) {
    check_brushes(linter, subject, strays);
    check_keys(linter, subject);
    if (!needs_pivot(subject)) continue;
    if (const auto pivot = linter.level.pivot(subject.index)) {
      check_reach(linter, subject, *pivot, world);
    } else {
      orphans.push_back({&subject, Box::around(linter.level.corners(subject.index))});
    }
  }
  for (const Orphan& orphan : orphans) report_missing(linter, orphan, strays);
  for (const Stray& stray : strays) report_stray(linter, stray, orphans);
}

}  // namespace quatmap::entparse
