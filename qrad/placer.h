#pragma once

#include <optional>
#include <vector>

#include "qrad/charts.h"
#include "qrad/shadows.h"
#include "qrad/smoothing.h"

namespace quatmap::qrad {

/// Chooses the point whose light a luxel shows. Many luxels lie outside their face: each takes the
/// nearest point that any face of the same plane has, short of passing a wall. The choice does not
/// depend on which face asks, so faces agree along their seams.
class Placer {
 public:
  struct Spot {
    Vec3 point;
    int face = 0;
    bool moved = false;
  };

  Placer(const Scene& scene, const Charts& charts, const Shadows& shadows,
         const Smoothing& smoothing);

  /// `point` lies in the plane of `face`.
  [[nodiscard]] Spot place(int face, Vec3 point) const;

  /// Lifted off the face; none where it is buried.
  [[nodiscard]] std::optional<Sample> sample_at(int face, Vec3 point) const;

  /// The point of its face that a sample stands over.
  [[nodiscard]] Vec3 foot_of(const Sample& sample) const {
    return Vec3(sample.position) -
           scene_.surfaces[sample.face].plane.normal * tolerance::kSampleLift;
  }

  /// The faces that luxels of `face` may be placed on, and whose luxels may be placed on it.
  [[nodiscard]] const std::vector<int>& neighbours(int face) const {
    return outlines_[face].neighbours;
  }

 private:
  struct Edge {
    Vec3 start, along, outward;
    double length;
  };
  struct Outline {
    std::vector<Edge> edges;  // A little inside the face's; none for a sliver.
    Vec3 centre;
    int node = 0;  // Holds all of its samples.
    std::vector<int> neighbours;

    [[nodiscard]] Vec3 nearest(Vec3 point) const;
  };

  void trace_outline(int face);
  void find_neighbours(const Charts& charts);

  const Scene& scene_;
  const Shadows& shadows_;
  const Smoothing& smoothing_;
  std::vector<Outline> outlines_;
};

}  // namespace quatmap::qrad
