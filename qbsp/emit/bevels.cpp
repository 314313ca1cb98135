#include "qbsp/emit/bevels.h"

namespace quatmap::qbsp {
namespace {

/// A plane that leans less than this from another stops a player's box within 0.05 units of it.
constexpr double kSameLean = 1e-3;

/// A shorter edge has no trustworthy direction, and its neighbours' bevels cover it.
constexpr double kShortestEdge = 0.5;

void add_bevel(const Brush& brush, const Plane& plane, std::vector<CollisionSide>& sides) {
  // A trace reports the surface that it hits, so a bevel takes that of the side most like it.
  const auto likeness = [&](const BrushSide& side) { return dot(side.plane.normal, plane.normal); };
  sides.push_back({plane, &std::ranges::max_element(brush.sides, {}, likeness)->surface});
}

bool has_normal(std::span<const CollisionSide> sides, Vec3 normal, double lean) {
  return std::ranges::any_of(sides, [&](const CollisionSide& side) {
    const Vec3 difference = side.plane.normal - normal;
    return dot(difference, difference) <= lean * lean;
  });
}

void add_edge_bevels(const Brush& brush, Vec3 from, Vec3 to, std::vector<CollisionSide>& sides) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 across = cross(to - from, unit_vector(axis));
    if (length(across) < kShortestEdge) continue;
    const Plane plane{normalized(across), dot(normalized(across), from)};
    if (has_normal(sides, plane.normal, kSameLean)) continue;
    const auto cuts = [&](const BrushSide& side) {
      const Side where = side_of(side.polygon, plane, tolerance::kPlaneWeld);
      return where == Side::kFront || where == Side::kAcross;
    };
    if (std::ranges::none_of(brush.sides, cuts)) add_bevel(brush, plane, sides);
  }
}

}  // namespace

std::vector<CollisionSide> collision_sides(const Brush& brush) {
  std::vector<CollisionSide> sides;
  sides.reserve(brush.sides.size() + 6);
  for (const BrushSide& side : brush.sides) sides.push_back({side.plane, &side.surface});
  const auto is_axial = [](const CollisionSide& side) { return side.plane.is_axial(); };
  if (std::ranges::all_of(sides, is_axial)) return sides;

  for (const Plane& plane : box_planes(brush.bounds)) {
    if (!has_normal(sides, plane.normal, 0)) add_bevel(brush, plane, sides);
  }
  // Each edge comes up once in each direction, which tries both signs of its normals.
  for (const BrushSide& side : brush.sides) {
    for (std::size_t i = 0; i < side.polygon.size(); ++i) {
      add_edge_bevels(brush, side.polygon[i], side.polygon[(i + 1) % side.polygon.size()], sides);
    }
  }
  // Axial planes first: they are the likeliest to end a trace's loop early.
  std::ranges::stable_sort(sides, std::greater(), is_axial);
  return sides;
}

}  // namespace quatmap::qbsp
