// Light is worked out for sixteen nearby points at once, one in each lane.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "qrad/rig.h"

namespace quatmap::qrad {

inline constexpr int kLanes = 16;

/// A bit for each lane.
using Mask = std::uint32_t;

[[nodiscard]] constexpr Mask first_lanes(int count) { return (Mask{1} << count) - 1; }
[[nodiscard]] constexpr Mask lane_bit(int lane) { return Mask{1} << lane; }

template <class Visit>
void for_lanes(Mask mask, const Visit& visit) {
  for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

struct alignas(kLanes * sizeof(float)) Lanes : std::array<float, kLanes> {};

struct Lanes3 {
  Lanes x, y, z;

  [[nodiscard]] Vec3f at(int lane) const { return {x[lane], y[lane], z[lane]}; }
  void set(int lane, Vec3f value) {
    x[lane] = value.x;
    y[lane] = value.y;
    z[lane] = value.z;
  }
  void fill(Vec3f value) {
    x.fill(value.x);
    y.fill(value.y);
    z.fill(value.z);
  }
};

/// Each runs from `origin` + `start` * `direction` to `origin` + `end` * `direction`.
struct Rays {
  Lanes3 origin;
  Lanes start;
  Lanes3 direction;
  Lanes end;
};

/// A point that takes light.
struct Sample {
  Vec3f position, normal;
  int face = -1;
  int cluster = -1;
};

struct Packet {
  Lanes3 position{}, normal{};
  std::array<int, kLanes> face{}, cluster{};
  int count = 0;
  bool in_air = false;  // Points of the light grid, which face every way.

  [[nodiscard]] Mask mask() const { return first_lanes(count); }
  [[nodiscard]] Sample at(int lane) const {
    return {position.at(lane), normal.at(lane), face[lane], cluster[lane]};
  }
  void add(const Sample& sample) {
    position.set(count, sample.position);
    normal.set(count, sample.normal);
    face[count] = sample.face;
    cluster[count++] = sample.cluster;
  }
};

/// The light on a packet.
struct Shade {
  /// The layer of a style plus this holds what that style's bounce has beyond its light.
  static constexpr int kBounceOnly = 256;

  struct Layer {
    Lanes3 light;
    int style;
  };

  std::vector<Layer> layers;
  Lanes occlusion{};  // From 0 in the open to 1.
  // Strong light that arrives, and that is cut off. Where they trade places there is an edge.
  Lanes arrived{}, hidden{};

  [[nodiscard]] const Lanes3* find(int style) const {
    const auto found = std::ranges::find(layers, style, &Layer::style);
    return found == layers.end() ? nullptr : &found->light;
  }
  /// The reference lasts until another style is added.
  Lanes3& of(int style) {
    const auto found = std::ranges::find(layers, style, &Layer::style);
    if (found != layers.end()) return found->light;
    layers.push_back({{}, style});
    return layers.back().light;
  }
};

/// The share of a light that `dirt` leaves.
[[nodiscard]] inline float cleanness(Dirt dirt, float occlusion) {
  const float shaped = dirt.gain == 1 ? occlusion : std::pow(occlusion, dirt.gain);
  return std::max(1 - dirt.scale * shaped, 0.0F);
}

}  // namespace quatmap::qrad
