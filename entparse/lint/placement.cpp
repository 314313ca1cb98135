// Start points, and boxes that are stuck in walls.
#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"
#include "bsp/flags.h"
#include "bsp/queries.h"
#include "entparse/lint/linter.h"
#include "geom/box_tree.h"

namespace quatmap::entparse {
namespace {

constexpr double kTouching = 1.0 / 32;  // The engine's own margin in traces.
constexpr double kFarthestMove = 256;
constexpr std::size_t kMostEffort = 5'000'000;  // Tests of a box against a brush.
constexpr double kPlayerLift = 10;              // The game raises each before it looks.
constexpr double kMonsterLift = 1;

struct Obstacle {
  std::uint32_t contents = 0;
  const Solid* solid = nullptr;
  const bsp::Brush* brush = nullptr;
};

/// The planes that a box can rest against: the faces, and the bevels that a compiler would add.
std::vector<Plane> planes_with_bevels(const Solid& solid) {
  std::vector<Plane> planes;
  for (const SolidSide& side : solid.sides) planes.push_back(side.plane);
  const auto add_pair = [&](Vec3 normal) {
    Plane high{normal, -Box::kFar}, low{-normal, -Box::kFar};
    for (const SolidSide& side : solid.sides) {
      for (const Vec3& point : side.polygon) {
        high.dist = std::max(high.dist, dot(normal, point));
        low.dist = std::max(low.dist, -dot(normal, point));
      }
    }
    planes.insert(planes.end(), {high, low});
  };
  for (int axis = 0; axis < 3; ++axis) add_pair(unit_vector(axis));
  for (const SolidSide& side : solid.sides) {
    if (side.plane.is_axial()) continue;
    for (std::size_t i = 0; i < side.polygon.size(); ++i) {
      const Vec3 edge = side.polygon[i] - side.polygon[(i + 1) % side.polygon.size()];
      for (int axis = 0; axis < 3; ++axis) {
        const Vec3 normal = cross(edge, unit_vector(axis));
        if (length(normal) > tolerance::kOnPlane) add_pair(normalized(normal));
      }
    }
  }
  return planes;
}

/// Whether the entity's brushes always stand where the editor shows them.
bool is_fixed(const Subject& subject) {
  if (subject.is(trait::kMerged)) return !subject.is(trait::kPassable);
  const auto has = [&](std::string_view key) { return subject.entity.has(key); };
  return subject.is(trait::kWall) && spawnflags_of(subject.entity) == 0 &&
         std::ranges::none_of(std::array{"targetname", "origin", "angle", "angles"}, has);
}

/// The brushes that never move.
class World {
 public:
  explicit World(const Linter& linter) : bsp_(linter.level.bsp), tree_(gather(linter)) {}

  /// How far `box` must go along the unit `direction` to leave all that it is in now, and then a
  /// little more; 0 if it is more than `margin` deep in nothing. Adds the faces' normals to `ways`.
  double exit_distance(const Box& box, std::uint32_t mask, Vec3 direction, double margin,
                       std::vector<Vec3>* ways = nullptr) {
    double farthest = 0;
    tree_.query(box.grown(kTouching), [&](int i) {
      ++effort_;
      if ((obstacles_[i].contents & mask) == 0) return;
      double exit = Box::kFar, least = Box::kFar;
      Vec3 way;
      for (const Plane& plane : planes(i)) {
        const double depth = dot(abs(plane.normal), box.size() / 2) - plane.distance(box.centre());
        if (depth <= margin) return;
        const double rate = dot(plane.normal, direction);
        if (rate > 0) exit = std::min(exit, (depth + 2 * kTouching) / rate);
        if (depth < least) {
          least = depth;
          way = plane.normal;
        }
      }
      farthest = std::max(farthest, exit);
      if (ways != nullptr) ways->push_back(way);
    });
    return farthest;
  }

  /// Whether the search for moves should stop, to keep a wholly broken file quick.
  [[nodiscard]] bool tired() const { return effort_ > kMostEffort; }

 private:
  std::vector<Box> gather(const Linter& linter) {
    std::vector<Box> bounds;
    std::vector<bool> seen(bsp_ != nullptr ? bsp_->brushes.size() : 0);
    if (bsp_ != nullptr) gather_below(bsp_->models[0].head, seen, bounds);
    for (const Subject& subject : linter.subjects) {
      if (!is_fixed(subject)) continue;
      for (const Solid& solid : linter.level.solids_of(subject.index)) {
        obstacles_.push_back({solid.contents, &solid});
        bounds.push_back(solid.bounds);
      }
      const bsp::Model* model = linter.level.model_of(subject.index);
      if (model != nullptr && subject.index != 0) gather_below(model->head, seen, bounds);
    }
    planes_.resize(obstacles_.size());
    return bounds;
  }

  void gather_below(int child, std::vector<bool>& seen, std::vector<Box>& bounds) {
    if (child >= 0) {
      for (const int next : bsp_->nodes[child].children) gather_below(next, seen, bounds);
      return;
    }
    for (const int number : bsp_->leaves[-1 - child].brushes.in(bsp_->leaf_brushes)) {
      const bsp::Brush& brush = bsp_->brushes[number];
      if (seen[number] || brush.sides.count == 0) continue;
      seen[number] = true;
      obstacles_.push_back({brush.contents, nullptr, &brush});
      Box& box = bounds.emplace_back(Box{{}, {}}.grown(limits::kCoordinate));
      for (const Plane& plane : bsp::planes_of(*bsp_, brush)) {
        const int axis = major_axis(plane.normal);
        if (plane.is_axial()) {
          (plane.normal[axis] > 0 ? box.high : box.low)[axis] = plane.dist * plane.normal[axis];
        }
      }
    }
  }

  const std::vector<Plane>& planes(int i) {
    const Obstacle& obstacle = obstacles_[i];
    if (planes_[i].empty()) {
      planes_[i] = obstacle.solid != nullptr ? planes_with_bevels(*obstacle.solid)
                                             : bsp::planes_of(*bsp_, *obstacle.brush);
    }
    return planes_[i];
  }

  const bsp::Bsp* bsp_;
  std::vector<Obstacle> obstacles_;
  std::vector<std::vector<Plane>> planes_;  // Made when first needed.
  BoxTree tree_;
  std::size_t effort_ = 0;
};

Vec3 away_from_zero(Vec3 move) {
  for (int axis = 0; axis < 3; ++axis) {
    move[axis] = std::copysign(std::ceil(std::abs(move[axis]) - tolerance::kOnPlane), move[axis]);
  }
  return move;
}

/// The shortest move in whole units that leaves the box touching nothing, of those along `ways`
/// and the 26 directions of the grid, or along one way and then another.
std::optional<Vec3> smallest_move(World& world, const Box& box, std::uint32_t mask,
                                  std::vector<Vec3> ways) {
  const std::size_t own = ways.size();
  for (int i = 0; i < 27; ++i) {
    if (i != 13) {
      ways.push_back(normalized(Vec3(Vector3<int>{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1})));
    }
  }
  std::optional<Vec3> best;
  const auto slide = [&](Vec3 start, Vec3 way) {
    for (double distance = 0; !world.tired();) {
      const Vec3 move = start + away_from_zero(way * distance);
      if (!(length(move) < (best ? length(*best) : kFarthestMove))) return;
      const double further = world.exit_distance(box.moved(move), mask, way, -kTouching);
      if (further == 0) best = move;
      distance += std::max(further, 0.5);
    }
  };
  for (const Vec3& way : ways) slide({}, way);
  // In a corner, each wall asks for its own distance.
  for (std::size_t first = 0; first < own && own <= 4; ++first) {
    for (double distance = 1; distance < (best ? length(*best) : 0); ++distance) {
      for (std::size_t second = 0; second < own; ++second) {
        if (dot(ways[first], ways[second]) < 0.5) {
          slide(away_from_zero(ways[first] * distance), ways[second]);
        }
      }
    }
  }
  return best;
}

void check_room(Linter& linter, World& world, const Subject& subject, Vec3 origin) {
  const bool player = subject.is(trait::kStart);
  const bool monster = subject.is(trait::kMonster);
  const std::uint32_t mask = contents::kSolid | contents::kWindow |
                             (player    ? contents::kPlayerClip
                              : monster ? contents::kMonsterClip
                                        : 0);
  const Vec3 place = origin + Vec3{0, 0, player ? kPlayerLift : monster ? kMonsterLift : 0};
  const Box box = subject.kind->hull.moved(place);
  // A game that frees boxes by itself can do so unless they are buried.
  if (linter.game.frees_stuck &&
      world.exit_distance({place, place}, mask, {0, 0, 1}, kTouching) == 0) {
    return;
  }
  std::vector<Vec3> ways;
  // The game removes an item that so much as touches.
  const double margin = player || monster ? kTouching : -tolerance::kOnPlane;
  if (world.exit_distance(box, mask, {0, 0, 1}, margin, &ways) == 0) return;
  const auto move = smallest_move(world, box, mask, std::move(ways));
  linter.report("stuck-in-solid", subject,
                fmt::format("the box of this {} is in a wall, so {}", subject.classname(),
                            player    ? "players who start here are stuck"
                            : monster ? "it cannot move"
                                      : "the game removes it"),
                move ? fmt::format("move it by {}, to {}", rounded(*move), rounded(origin + *move))
                     : "move it into the open");
}

}  // namespace

void check_start(Linter& linter) {
  const bool has_start = std::ranges::any_of(linter.subjects, [](const Subject& subject) {
    return subject.is(trait::kStart) ||
           (subject.kind == nullptr && starts_ignoring_case(subject.classname(), "info_player_"));
  });
  if (!has_start) {
    linter.report("start-missing", linter.subjects[0], "players have nowhere to start",
                  "add an info_player_start or an info_player_deathmatch");
  }
}

void check_placement(Linter& linter) {
  if (linter.level.solids == nullptr && linter.level.bsp == nullptr) return;
  World world(linter);
  for (const Subject& subject : linter.subjects) {
    if (subject.kind == nullptr || subject.kind->hull.empty()) continue;
    const auto origin = subject.entity.vector("origin");
    if (origin && max_component(abs(*origin)) <= limits::kCoordinate) {
      check_room(linter, world, subject, *origin);
    }
  }
}

}  // namespace quatmap::entparse
