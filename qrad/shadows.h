#pragma once

#include "qrad/scene.h"
#include "qrad/tracer.h"

namespace quatmap::qrad {

/// What stands in light's way.
class Shadows {
 public:
  // Owners, beside faces' numbers, for brush sides that have no face.
  static constexpr int kUndrawn = -1, kUndrawnSky = -2;

  Shadows(const Scene& scene, const Tracer::Device& device);

  /// All that stops every ray, the sky included.
  [[nodiscard]] const Tracer& opaque() const { return opaque_; }

  /// The faces that qrad3 lets light through and yet gives a share of each bounce.
  [[nodiscard]] const Tracer& veils() const { return veils_; }

  [[nodiscard]] bool is_sky(int owner) const { return is_sky_[owner - kUndrawnSky] != 0; }

  /// The clusters that may see the sky.
  [[nodiscard]] const ClusterSet& outdoors() const { return outdoors_; }

  /// Whether the first thing along `up` is a brush that casts a shadow but is not solid.
  [[nodiscard]] bool is_under_trim(Vec3f point, Vec3f up) const;

  /// The lanes of `mask` whose rays meet the sky first. Each is made to end there.
  [[nodiscard]] Mask reach_sky(Rays& rays, Mask mask) const;

  /// Whether there is glass, a fence, or a model that shades only some faces.
  [[nodiscard]] bool has_filters() const { return !filters_.empty(); }

  /// The lanes whose rays pass such things, each with the share that gets through in `tint`.
  [[nodiscard]] Mask filter(const Rays& beam, Mask mask, const Packet& receivers,
                            Lanes3& tint) const;

 private:
  void add_undrawn_sides(Mesh& opaque, Mesh& sky);
  [[nodiscard]] Rgb transmission(int face, Vec3 point, Vec3 direction, int receiver) const;

  const Scene& scene_;
  Tracer opaque_, sky_, filters_, veils_;
  std::vector<char> is_sky_;  // By owner, from kUndrawnSky.
  ClusterSet outdoors_;
};

}  // namespace quatmap::qrad
