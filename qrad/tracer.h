#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geom/polygon.h"
#include "qrad/packet.h"

namespace quatmap::qrad {

/// Convex polygons, cut into quads that remember whose they are.
struct Mesh {
  std::vector<Vec3f> corners;
  std::vector<std::array<unsigned, 4>> quads;
  std::vector<int> owners;

  void add(std::span<const Vec3> polygon, int owner);
};

struct Hits {
  Lanes distance;  // In lengths of the ray's direction.
  std::array<int, kLanes> owner;
};

/// Embree, version 3 or 4. Polygons block rays from both sides.
class Tracer {
 public:
  /// Holds Embree's shared state, which takes time to set up.
  class Device {
   public:
    Device();

   private:
    friend Tracer;
    std::shared_ptr<void> handle_;
  };

  Tracer() = default;
  Tracer(const Device& device, const Mesh& mesh);

  [[nodiscard]] bool empty() const { return owners_.empty(); }

  /// The lanes of `mask` whose rays meet something. Quickest for rays that run together.
  [[nodiscard]] Mask blocked(const Rays& rays, Mask mask) const;
  [[nodiscard]] bool blocked(Vec3f from, Vec3f to) const;

  /// The same, with the first thing that each meets.
  Mask intersect(const Rays& rays, Mask mask, Hits& hits) const;

 private:
  std::shared_ptr<void> scene_;
  std::vector<int> owners_;
};

}  // namespace quatmap::qrad
