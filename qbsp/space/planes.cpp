#include "qbsp/space/planes.h"

#include <map>

#include "base/parallel.h"

namespace quatmap::qbsp {
namespace {

class Welder {
 public:
  explicit Welder(Planes& planes) : planes_(planes) {}

  int add(const BrushSide& side) {
    const int found = side.plane.is_axial() ? find_axial(side.plane) : find_near(side);
    if (found >= 0) return found;
    const bool reversed = side.plane.normal[major_axis(side.plane.normal)] < 0;
    const int even = static_cast<int>(planes_.size());
    planes_.push_back(reversed ? side.plane.flipped() : side.plane);
    planes_.push_back(planes_.back().flipped());
    for (const int id : {even, even + 1}) {
      const Plane& plane = planes_[id];
      if (plane.is_axial()) {
        axial_[major_axis(plane.normal)].emplace(std::pair(id % 2, plane.dist), id);
      }
      by_normal_.emplace(key_of(plane.normal), id);
    }
    return even + (reversed ? 1 : 0);
  }

 private:
  /// Near normals have near keys, and few others do.
  static double key_of(Vec3 normal) { return dot(normal, {0.2672, 0.5345, 0.8017}); }

  [[nodiscard]] int find_axial(const Plane& plane) const {
    const int axis = major_axis(plane.normal);
    const int reversed = plane.normal[axis] < 0 ? 1 : 0;
    const auto next = axial_[axis].lower_bound({reversed, plane.dist - tolerance::kPlaneWeld});
    const bool near = next != axial_[axis].end() &&
                      next->first <= std::pair(reversed, plane.dist + tolerance::kPlaneWeld);
    return near ? next->second : -1;
  }

  [[nodiscard]] int find_near(const BrushSide& side) const {
    const double key = key_of(side.plane.normal);
    int best = -1;
    double least = tolerance::kPlaneWeld;
    for (auto entry = by_normal_.lower_bound(key - tolerance::kNormalWeld);
         entry != by_normal_.end() && entry->first <= key + tolerance::kNormalWeld &&
         least > tolerance::kExact;
         ++entry) {
      const Plane& plane = planes_[entry->second];
      if (std::abs(plane.distance(side.polygon[0])) >= least) continue;
      double error = 0;
      for (const Vec3& point : side.polygon) {
        error = std::max(error, std::abs(plane.distance(point)));
      }
      if (error < least && length(plane.normal - side.plane.normal) < tolerance::kNormalWeld) {
        least = error;
        best = entry->second;
      }
    }
    return best;
  }

  Planes& planes_;
  std::array<std::map<std::pair<int, double>, int>, 3> axial_;
  std::multimap<double, int> by_normal_;
};

/// Negated area, brush and side.
using SizedSide = std::tuple<double, std::size_t, std::size_t>;

/// Largest first, since a large face fixes its plane better than a small one.
std::vector<SizedSide> slanted_sides(std::span<const Brush> brushes) {
  std::vector<SizedSide> slanted;
  for (std::size_t b = 0; b < brushes.size(); ++b) {
    for (std::size_t s = 0; s < brushes[b].sides.size(); ++s) {
      const BrushSide& side = brushes[b].sides[s];
      if (!side.plane.is_axial()) slanted.emplace_back(-area(side.polygon), b, s);
    }
  }
  std::ranges::sort(slanted);
  return slanted;
}

/// Moves the sides onto their shared planes, and leaves none if nothing is enclosed.
void reshape(Brush& brush, std::vector<int>& ids, const Planes& planes) {
  std::vector<Plane> bounding(ids.size());
  bool exact = true;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    bounding[i] = planes[ids[i]];
    exact = exact && bounding[i].is_axial() && brush.sides[i].plane.is_axial() &&
            bounding[i].dist == brush.sides[i].plane.dist;
    if (std::ranges::find(ids, ids[i] ^ 1) != ids.end()) return brush.sides.clear();
  }
  if (exact) return;

  // A sharp tip can move far when its planes move a little.
  const Box reach = brush.bounds.grown(length(brush.bounds.size()));
  std::vector<Polygon> polygons = faces_of_solid(bounding, reach, tolerance::kExact);
  std::size_t kept = 0;
  brush.bounds = {};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (polygons[i].empty()) continue;
    brush.bounds.add(Box::around(polygons[i]));
    brush.sides[kept] = {bounding[i], std::move(polygons[i]), brush.sides[i].surface};
    ids[kept++] = ids[i];
  }
  ids.resize(kept < 4 ? 0 : kept);
  brush.sides.resize(ids.size());
}

}  // namespace

Geometry weld_planes(std::vector<Brush> brushes) {
  Geometry geometry;
  Welder welder(geometry.planes);
  std::vector<std::vector<int>> ids(brushes.size());

  // Axial planes are exact, so they come first.
  std::vector<SizedSide> slanted;
  parallel_invoke([&] { slanted = slanted_sides(brushes); },
                  [&] {
                    for (std::size_t b = 0; b < brushes.size(); ++b) {
                      ids[b].reserve(brushes[b].sides.size());
                      for (const BrushSide& side : brushes[b].sides) {
                        ids[b].push_back(side.plane.is_axial() ? welder.add(side) : -1);
                      }
                    }
                  });
  for (const auto& [size, b, s] : slanted) ids[b][s] = welder.add(brushes[b].sides[s]);

  parallel_for(brushes.size(),
               [&](std::size_t b) { reshape(brushes[b], ids[b], geometry.planes); });
  std::vector<Box> boxes;
  for (std::size_t b = 0; b < brushes.size(); ++b) {
    if (brushes[b].sides.empty()) continue;
    boxes.push_back(brushes[b].bounds);
    geometry.bounds.add(brushes[b].bounds);
    geometry.brushes.push_back(std::move(brushes[b]));
    geometry.side_planes.push_back(std::move(ids[b]));
  }
  geometry.index = BoxTree(boxes);
  return geometry;
}

}  // namespace quatmap::qbsp
