#pragma once

#include <span>
#include <vector>

#include "qrad/effort.h"
#include "qrad/emitters.h"
#include "qrad/shadows.h"

namespace quatmap::qrad {

/// Light that comes straight from lamps, suns and glowing faces.
class Direct {
 public:
  Direct(const Scene& scene, const Shadows& shadows, const Emitters& emitters, const Effort& effort,
         Log& log);

  /// The lamps that may reach something in `bounds`.
  [[nodiscard]] std::vector<int> lamps_near(const Box& bounds) const;

  /// Sets `shade.occlusion`, if anything needs it.
  void measure_dirt(const Packet& packet, Shade& shade) const;

  /// Adds the light whose shadows can have hard edges. Points that will be averaged can bear a
  /// `slack` above 1, which multiplies the error allowed to surface lights.
  void add_sharp(const Packet& packet, std::span<const int> lamps, float slack, Shade& shade) const;

  /// Adds the rest: the sky.
  void add_soft(const Packet& packet, Shade& shade) const;

 private:
  class Pass;

  struct PlacedLamp {
    Lamp lamp;
    int cluster;
  };

  const Scene& scene_;
  const Shadows& shadows_;
  const Emitters& emitters_;
  const Effort& effort_;
  std::vector<PlacedLamp> lamps_;
  std::vector<Vec3f> dirt_directions_;  // Round +Z.
};

}  // namespace quatmap::qrad
