#include "qrad/direct.h"

#include <fmt/core.h>

#include "qrad/directions.h"

namespace quatmap::qrad {
namespace {

constexpr float kWideSunCosine = 0.95F;  // A sun that spreads beyond this makes no hard shadow.
constexpr float kFaintEdge = 4;          // A weaker beam's shadow needs no smoothing.

bool is_wide(const Sun& sun) {
  return dot(sun.directions.front(), sun.directions.back()) < kWideSunCosine;
}

float reach_of(const Lamp& lamp, float gate) {
  const float ratio = lamp.intensity * peak(lamp.colour) / gate;
  const float x = lamp.falloff == Falloff::kLinear    ? lamp.intensity
                  : lamp.falloff == Falloff::kInverse ? ratio
                                                      : std::sqrt(ratio);
  return lamp.fade > 0 ? std::min(x / lamp.fade, lamp.reach) : lamp.reach;
}

/// Where a lamp may stand, from its origin. To qrad3, a lamp on a plane is behind it. ericw-tools
/// moves a lamp out of a wall.
std::vector<Vec3> lamp_offsets(bool classic) {
  if (classic) return {Vec3{1, 1, 1} * -tolerance::kOnPlane};
  std::vector<Vec3> offsets{Vec3{}};
  for (int side = 0; side < 6; ++side) {
    offsets.push_back(unit_vector(side / 2) * (side % 2 * 4 - 2));
  }
  return offsets;
}

bool needs_dirt(const Rig& rig) {
  const auto dirty = [](const Source& source) { return source.dirt.scale > 0; };
  return rig.dirt.scale > 0 || rig.grade.floor_dirt.scale > 0 ||
         std::ranges::any_of(rig.lamps, dirty) || std::ranges::any_of(rig.suns, dirty);
}

}  // namespace

/// The work on one packet.
class Direct::Pass {
 public:
  Pass(const Direct& direct, const Packet& packet, float slack, Shade& shade)
      : direct_(direct),
        packet_(packet),
        shade_(shade),
        tolerance_{direct.effort_.gate * slack, direct.effort_.emitter_error * slack} {
    beam_.rays.origin = packet.position;
    beam_.rays.start.fill(0);
    for (int lane = 0; lane < packet.count; ++lane) {
      const int face = packet.face[lane];
      if (face >= 0 && !direct.scene_.surfaces[face].look->takes_light) continue;
      live_ |= lane_bit(lane);
      int slot = 0;
      while (slot < cluster_count_ && clusters_[slot].first != packet.cluster[lane]) ++slot;
      if (slot == cluster_count_) clusters_[cluster_count_++] = {packet.cluster[lane], 0};
      clusters_[slot].second |= lane_bit(lane);
    }
  }

  void add_lamp(const PlacedLamp& placed) {
    const Lamp& lamp = placed.lamp;
    const Mask mask = placed.cluster < 0 ? live_ : among(direct_.scene_.pvs.row(placed.cluster));
    if (mask == 0) return;
    Lanes uncut;
    kernels_.aim_lamp(packet_, lamp, direct_.effort_.gate / peak(lamp.colour), beam_, uncut);
    const Mask open = unblocked(beam_.lit & mask);
    if (lamp.is_floor) return lift(lamp, open);
    const Mask arrived = deliver(lamp, lamp.colour, open);
    if (tracks_edges_) {
      kernels_.add_weight(uncut, live_, peak(lamp.colour), shade_.hidden);
      kernels_.add_weight(beam_.weight, arrived, -peak(lamp.colour), shade_.hidden);
      kernels_.add_weight(beam_.weight, arrived, peak(lamp.colour), shade_.arrived);
    }
  }

  void add_sun(const Sun& sun) {
    const Mask mask = among(direct_.shadows_.outdoors());
    if (mask == 0) return;
    const float share = sun.gain / static_cast<float>(sun.directions.size());
    Lanes glimpsed{};
    Mask wanting = mask;
    for (const Vec3f& direction : sun.directions) {
      kernels_.aim_sun(packet_, direction, sun.wrap, beam_);
      const Mask lit = beam_.lit & wanting;
      if (lit == 0) continue;
      const Mask open = direct_.shadows_.reach_sky(beam_.rays, lit);
      if (sun.gain > 1) {
        for_lanes(open, [&](int lane) {
          beam_.weight[lane] = std::min(beam_.weight[lane], (1 - glimpsed[lane]) / share);
          glimpsed[lane] += beam_.weight[lane] * share;
          if (glimpsed[lane] > 0.999F) wanting &= ~lane_bit(lane);
        });
      }
      note_edge(lit, deliver(sun, sun.colour * share, open), peak(sun.colour) * share);
    }
  }

  void add_tree(const Emitters::Tree& tree) {
    add_node(tree, static_cast<int>(tree.nodes.size()) - 1, live_);
  }

 private:
  /// The lanes whose clusters are in `set`.
  [[nodiscard]] Mask among(std::span<const bsp::BitMatrix::Word> set) const {
    if (set.empty()) return live_;
    Mask mask = 0;
    for (int slot = 0; slot < cluster_count_; ++slot) {
      const auto [cluster, lanes] = clusters_[slot];
      if (cluster < 0 || (set[cluster >> 6] >> (cluster & 63) & 1) != 0) mask |= lanes;
    }
    return mask;
  }

  [[nodiscard]] Mask unblocked(Mask mask) const {
    return mask == 0 ? 0 : mask & ~direct_.shadows_.opaque().blocked(beam_.rays, mask);
  }

  void add_node(const Emitters::Tree& tree, int index, Mask mask) {
    const Emitters::Node& node = tree.nodes[index];
    if (node.onlookers >= 0) mask &= among(tree.onlookers[node.onlookers]);
    if (mask == 0) return;
    static constexpr Lanes3 kDark{};
    const Emission& emission = tree.emission;
    const Lanes3* so_far = shade_.find(emission.style);
    const Outlook outlook = kernels_.aim_glow(packet_, node.glow, emission, tolerance_,
                                              so_far != nullptr ? *so_far : kDark, beam_);
    mask &= outlook.reached;
    if ((outlook.coarse & mask) != 0) {
      if (!node.is_leaf()) {
        // The nearer first, since its light lets the other be rougher.
        const auto distance = [&](int child) {
          const Vec3f offset = tree.nodes[child].glow.centre - packet_.position.at(0);
          return dot(offset, offset);
        };
        const int nearer = distance(node.children[0]) < distance(node.children[1]) ? 0 : 1;
        add_node(tree, node.children[nearer], mask);
        add_node(tree, node.children[1 - nearer], mask);
        return;
      }
      if ((outlook.close & mask) != 0 && emission.leaving_wrap == 0 && !packet_.in_air) {
        kernels_.aim_polygon(packet_, node.corners.in(tree.corners), node.glow, tolerance_.gate,
                             beam_);
      }
    }
    mask &= beam_.lit;
    if (mask == 0) return;
    const Mask arrived = deliver(emission, node.glow.power, unblocked(mask));
    if (tracks_edges_ &&
        beam_.weight[std::countr_zero(mask)] * peak(node.glow.power) > kFaintEdge) {
      note_edge(mask, arrived, peak(node.glow.power));
    }
  }

  void note_edge(Mask lit, Mask arrived, float strength) {
    if (!tracks_edges_) return;
    kernels_.add_weight(beam_.weight, arrived, strength, shade_.arrived);
    kernels_.add_weight(beam_.weight, lit & ~arrived, strength, shade_.hidden);
  }

  /// Adds the beam on the lanes that nothing opaque hides. Returns those that nothing dims either.
  Mask deliver(const Source& source, Rgb colour, Mask open) {
    if (open == 0) return 0;
    Lanes3 tint;
    const Shadows& shadows = direct_.shadows_;
    const Mask tinted = shadows.has_filters() ? shadows.filter(beam_.rays, open, packet_, tint) : 0;
    const Lanes& weight = source.dirt.scale > 0 ? dirtied(source.dirt) : beam_.weight;
    const auto add = [&](int style, Rgb added) {
      Lanes3& light = shade_.of(style);
      kernels_.add_light(weight, open & ~tinted, added, light);
      for_lanes(tinted, [&](int lane) {
        light.set(lane, light.at(lane) + added * tint.at(lane) * weight[lane]);
      });
    };
    add(source.style, colour);
    if (source.bounce != 1) add(source.style + Shade::kBounceOnly, colour * (source.bounce - 1));
    return open & ~tinted;
  }

  const Lanes& dirtied(Dirt dirt) {
    if (dirt != known_dirt_) {
      known_dirt_ = dirt;
      for (int lane = 0; lane < kLanes; ++lane) {
        clean_[lane] = cleanness(dirt, shade_.occlusion[lane]);
      }
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      dirty_weight_[lane] = beam_.weight[lane] * clean_[lane];
    }
    return dirty_weight_;
  }

  void lift(const Lamp& lamp, Mask open) {
    for_lanes(open, [&](int lane) {
      Lanes3& light = shade_.of(lamp.style);
      light.set(lane, max(light.at(lane), lamp.colour * beam_.weight[lane]));
    });
  }

  Beam beam_;
  Lanes clean_, dirty_weight_;
  Dirt known_dirt_;
  const Kernels& kernels_ = kernels();
  const Direct& direct_;
  const Packet& packet_;
  Shade& shade_;
  Tolerance tolerance_;
  bool tracks_edges_ = direct_.effort_.edge_samples > 1;
  Mask live_ = 0;
  std::array<std::pair<int, Mask>, kLanes> clusters_;
  int cluster_count_ = 0;
};

Direct::Direct(const Scene& scene, const Shadows& shadows, const Emitters& emitters,
               const Effort& effort, Log& log)
    : scene_(scene), shadows_(shadows), emitters_(emitters), effort_(effort) {
  const std::vector<Vec3> offsets = lamp_offsets(scene.rig.classic);
  for (Lamp lamp : scene.rig.lamps) {
    if (peak(lamp.colour) == 0) continue;
    lamp.reach = reach_of(lamp, effort.gate);
    const bool placed = std::ranges::any_of(offsets, [&](Vec3 offset) {
      const Vec3 position = Vec3(lamp.position) + offset;
      const bsp::Leaf* leaf = scene.open_leaf(position, 0, scene.bsp.models[0].head);
      if (leaf != nullptr) {
        lamp.position = Vec3f(position);
        lamps_.push_back({lamp, scene.cluster_of(*leaf)});
      }
      return leaf != nullptr;
    });
    if (!placed) {
      log.detail(fmt::format("the light at {} {} {} is inside a wall", lamp.position.x,
                             lamp.position.y, lamp.position.z));
    }
  }
  if (needs_dirt(scene.rig)) {
    const double cone = to_radians(scene.rig.occlusion.cone_degrees);
    dirt_directions_ =
        spiral(effort.dirt_rays, [&](double share) { return std::cos(share * cone); });
  }
}

std::vector<int> Direct::lamps_near(const Box& bounds) const {
  const Vec3f low(bounds.low), high(bounds.high);
  std::vector<int> near;
  for (int i = 0; i < std::ssize(lamps_); ++i) {
    const Lamp& lamp = lamps_[i].lamp;
    const Vec3f gap = max(max(low - lamp.position, lamp.position - high), {});
    if (dot(gap, gap) < lamp.reach * lamp.reach) near.push_back(i);
  }
  return near;
}

void Direct::measure_dirt(const Packet& packet, Shade& shade) const {
  if (dirt_directions_.empty()) return;
  Mask mask = 0;
  Lanes3 x{}, y{};
  for_lanes(packet.mask(), [&](int lane) {
    if (scene_.surfaces[packet.face[lane]].look->takes_dirt) mask |= lane_bit(lane);
    const Frame frame(packet.normal.at(lane));
    x.set(lane, frame.x);
    y.set(lane, frame.y);
  });
  if (mask == 0) return;
  const float depth = scene_.rig.occlusion.depth;
  const float share = 1 / static_cast<float>(dirt_directions_.size());
  Rays rays{.origin = packet.position};
  rays.end.fill(depth);
  Hits hits;
  for (const Vec3f& local : dirt_directions_) {
    for (int lane = 0; lane < kLanes; ++lane) {
      rays.direction.set(
          lane, x.at(lane) * local.x + y.at(lane) * local.y + packet.normal.at(lane) * local.z);
    }
    for_lanes(shadows_.opaque().intersect(rays, mask, hits), [&](int lane) {
      if (!shadows_.is_sky(hits.owner[lane])) {
        shade.occlusion[lane] += (1 - hits.distance[lane] / depth) * share;
      }
    });
  }
}

void Direct::add_sharp(const Packet& packet, std::span<const int> lamps, float slack,
                       Shade& shade) const {
  Pass pass(*this, packet, slack, shade);
  for (const Sun& sun : scene_.rig.suns) {
    if (!is_wide(sun)) pass.add_sun(sun);
  }
  for (const int lamp : lamps) pass.add_lamp(lamps_[lamp]);
  for (const Emitters::Tree& tree : emitters_.trees) {
    if (!tree.is_sky) pass.add_tree(tree);
  }
}

void Direct::add_soft(const Packet& packet, Shade& shade) const {
  Pass pass(*this, packet, 1, shade);
  for (const Sun& sun : scene_.rig.suns) {
    if (is_wide(sun)) pass.add_sun(sun);
  }
  for (const Emitters::Tree& tree : emitters_.trees) {
    if (tree.is_sky) pass.add_tree(tree);
  }
}

}  // namespace quatmap::qrad
