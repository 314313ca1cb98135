// The arithmetic on packets, in the widest vectors that the processor has.
#pragma once

#include <span>

#include "qrad/packet.h"

namespace quatmap::qrad {

/// One source's light on a packet, before shadows. The rays run from the packet, with directions
/// of unit length.
struct Beam {
  Rays rays;
  Lanes weight;  // Times the source's colour.
  Mask lit = 0;  // The lanes whose weight passes the gate.
};

/// Glowing faces, or a part of one, seen from afar as a point.
struct Glow {
  Vec3f centre;      // Of the power.
  Vec3f target;      // A point just off one of the faces, for shadow rays.
  Vec3f normal;      // The mean, by power.
  Vec3f middle;      // Of the bounds.
  Vec3f extent;      // Of the bounds, from the middle.
  float depth = 0;   // How far it reaches behind the plane through `centre`.
  float spread = 0;  // The most by which a face's normal differs from `normal`.
  float radius = 0;
  float area = 0;
  Rgb power;  // Colour times area.
};

/// What a glow may do to a packet.
struct Outlook {
  Mask reached = 0;  // It may give more than the gate.
  Mask coarse = 0;   // One point is too rough for it.
  Mask close = 0;    // The point is wrong even without shadows.
};

struct Tolerance {
  float gate, error;
};

struct Kernels {
  /// Also gives the weight that each lane would have without the lamp's cone.
  void (*aim_lamp)(const Packet&, const Lamp&, float gate, Beam&, Lanes& uncut);
  void (*aim_sun)(const Packet&, Vec3f direction, float wrap, Beam&);
  /// `light` is what the packet has so far: where it is bright, errors show less.
  Outlook (*aim_glow)(const Packet&, const Glow&, const Emission&, Tolerance, const Lanes3& light,
                      Beam&);
  /// The exact form factor of a convex polygon that shines by the cosine law, divided by its area.
  void (*aim_polygon)(const Packet&, std::span<const Vec3f> corners, const Glow&, float gate,
                      Beam&);

  void (*add_light)(const Lanes& weight, Mask, Rgb colour, Lanes3& light);
  void (*add_weight)(const Lanes& weight, Mask, float scale, Lanes& sum);

  /// The weight of a patch's light: a bell of `radius` round its centre, fading as normals differ.
  void (*weigh_patch)(const Packet&, Vec3f centre, Vec3f normal, float radius, Lanes& weight);
};

[[nodiscard]] const Kernels& kernels();

}  // namespace quatmap::qrad
