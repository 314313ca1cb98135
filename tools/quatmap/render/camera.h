#pragma once

#include <array>

#include "geom/polygon.h"

namespace quatmap::render {

/// Maps the world to an image, whose x runs right and y down, in pixels.
struct Camera {
  Vec3 eye;
  Vec3 forward, right, up;
  int width = 0, height = 0;
  double scale = 1;  // Pixels for one unit: at a distance of one, or anywhere in a parallel view.
  bool parallel = false;

  /// The same view with `factor` times as many pixels each way.
  [[nodiscard]] Camera enlarged(int factor) const {
    return {eye, forward, right, up, width * factor, height * factor, scale * factor, parallel};
  }

  /// x and y in the image, and as z the nearness, which is linear across the image of a plane.
  [[nodiscard]] Vec3 project(Vec3 point) const {
    const Vec3 offset = point - eye;
    const double nearness = 1 / dot(offset, forward);
    const double zoom = parallel ? scale : scale * nearness;
    return {width / 2.0 + dot(offset, right) * zoom, height / 2.0 - dot(offset, up) * zoom,
            parallel ? -dot(offset, forward) : nearness};
  }

  /// The inverse of `project`.
  [[nodiscard]] Vec3 unproject(Vec3 pixel) const {
    const Vec3 across = right * (pixel.x - width / 2.0) + up * (height / 2.0 - pixel.y);
    return parallel ? eye + across / scale - forward * pixel.z
                    : eye + (across + forward * scale) * (1 / (scale * pixel.z));
  }

  /// The nearness of `plane` at pixel (x, y) is the dot product of this with (x, y, 1).
  [[nodiscard]] Vec3 nearness_of(const Plane& plane) const {
    const Vec3 slope{dot(plane.normal, right) / scale, -dot(plane.normal, up) / scale, 0};
    const double lean = dot(plane.normal, forward);
    const double distance = plane.distance(eye);
    const double at_corner = -(slope.x * width + slope.y * height) / 2;
    return parallel ? (slope + Vec3{0, 0, at_corner + distance}) / lean
                    : (slope + Vec3{0, 0, at_corner + lean}) / -distance;
  }

  /// The width of a pixel in map units.
  [[nodiscard]] double pixel_size(double nearness) const {
    return parallel ? 1 / scale : 1 / (scale * nearness);
  }

  [[nodiscard]] bool faces(const Plane& plane) const {
    return parallel ? dot(plane.normal, forward) < -0.01 : plane.distance(eye) > 0.01;
  }
};

}  // namespace quatmap::render
