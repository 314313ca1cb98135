#pragma once

#include <cstdint>
#include <vector>

#include "qrad/effort.h"
#include "qrad/samples.h"

namespace quatmap::qrad {

/// Bounced light. Each patch casts its rays once and keeps the patches that they meet, so a bounce
/// is a sum over that list. Samples then blend the patches round them that no wall hides.
class Radiosity {
 public:
  Radiosity(const Scene& scene, const Charts& charts, const Shadows& shadows,
            const Samples& samples, const Effort& effort, Log& log);

  /// Bounces the direct light in `shades`, and adds the result.
  void add_bounces(std::vector<Shade>& shades);

  /// After `add_bounces`: the same for points in the air.
  void add_in_air(const Packet& packet, Shade& shade) const;

 private:
  /// What a ray met: a patch in the high bits, and the share of its light in the low.
  using Transfer = std::uint32_t;
  using PatchLight = std::vector<Rgb>;

  void cast_rays(const Group& group);
  [[nodiscard]] std::array<Transfer, kLanes> trace(const Rays& rays, Mask mask) const;
  [[nodiscard]] std::vector<int> styles_to_bounce(const std::vector<Shade>& shades) const;
  [[nodiscard]] PatchLight mean_light(const std::vector<Shade>& shades, int style) const;
  [[nodiscard]] PatchLight solve(PatchLight direct, PatchLight& all_leaving) const;

  const Scene& scene_;
  const Charts& charts_;
  const Shadows& shadows_;
  const Samples& samples_;
  const Effort& effort_;
  std::vector<bsp::Run> rays_of_patch_;
  Unfilled<Transfer> transfers_;
  std::vector<Rgb> reflectivities_;
  std::vector<std::pair<int, PatchLight>> leaving_;  // By style, over all bounces.
};

}  // namespace quatmap::qrad
