#include "qrad/kernels.h"

#include <numbers>

#include "geom/tolerances.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "qrad/kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace quatmap::qrad::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kLanes>;
using V = hn::Vec<Tag>;
using M = hn::Mask<Tag>;
constexpr Tag kTag;
constexpr int kWidth = static_cast<int>(hn::MaxLanes(kTag));

constexpr float kGrazing = 0.001F;         // qrad3's: below this cosine no light arrives.
constexpr float kWrappedGrazing = -0.01F;  // ericw-tools': light that wraps runs along a face.
constexpr float kLampGrazing = -1e-4F;     // But a lamp that is level with a face misses it.
constexpr float kTiny = 1e-12F;
constexpr float kMargin = tolerance::kRayMargin;
constexpr float kErrorDoubles = 100;  // Where there is this much light, twice the error is hidden.
constexpr float kCloseRadii = 3;

HWY_INLINE V all(float value) { return hn::Set(kTag, value); }
HWY_INLINE V load(const Lanes& lanes, int at) { return hn::Load(kTag, lanes.data() + at); }
HWY_INLINE void store(V value, Lanes& lanes, int at) { hn::Store(value, kTag, lanes.data() + at); }
HWY_INLINE V positive(V value) { return hn::Max(value, all(0)); }
HWY_INLINE V unit_range(V value) { return hn::Min(positive(value), all(1)); }

HWY_INLINE Mask bits_of(M mask, int at) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kTag, mask, bytes.data());
  return (Mask{bytes[0]} | Mask{bytes[1]} << 8) << at;
}

HWY_INLINE M lanes_of(Mask mask, int at) {
  const std::uint64_t bits = mask >> at;
  return hn::LoadMaskBits(kTag, reinterpret_cast<const std::uint8_t*>(&bits));
}

struct V3 {
  V x, y, z;
};

HWY_INLINE V3 all(Vec3f v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE V3 load(const Lanes3& v, int at) {
  return {load(v.x, at), load(v.y, at), load(v.z, at)};
}
HWY_INLINE void store(V3 value, Lanes3& to, int at) {
  store(value.x, to.x, at);
  store(value.y, to.y, at);
  store(value.z, to.z, at);
}
HWY_INLINE V3 operator+(V3 a, V3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V3 operator-(V3 a, V3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V3 operator*(V3 a, V s) { return {a.x * s, a.y * s, a.z * s}; }
HWY_INLINE V dot(V3 a, V3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE V3 cross(V3 a, V3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE V3 choose(M mask, V3 yes, V3 no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.z, no.z)};
}
HWY_INLINE V length(V3 a) { return hn::Sqrt(dot(a, a) + all(kTiny)); }
HWY_INLINE V3 unit(V3 a) { return a * (all(1) / length(a)); }

HWY_INLINE V wrapped(V cosine, float wrap, float wrapped_grazing = kWrappedGrazing) {
  const V grazing = all(wrap > 0 ? wrapped_grazing : kGrazing);
  return hn::IfThenElseZero(cosine > grazing, positive(all(wrap) + all(1 - wrap) * cosine));
}

HWY_INLINE V incidence(const Packet& packet, int at, V3 direction) {
  return packet.in_air ? all(1) : dot(load(packet.normal, at), direction);
}

HWY_INLINE void set_lanes(Beam& beam, int at, V3 direction, V distance, V weight, float gate) {
  store(direction, beam.rays.direction, at);
  store(positive(distance - all(kMargin)), beam.rays.end, at);
  store(weight, beam.weight, at);
  beam.lit |= bits_of(weight > all(gate), at);
}

void aim_lamp(const Packet& packet, const Lamp& lamp, float gate, Beam& beam, Lanes& uncut) {
  beam.lit = 0;
  for (int at = 0; at < kLanes; at += kWidth) {
    const V3 offset = all(lamp.position) - load(packet.position, at);
    const V distance = length(offset);
    const V3 direction = offset * (all(1) / distance);
    const V x = distance * all(lamp.fade) + all(lamp.softening);
    V weight = positive(all(lamp.intensity) - x);
    if (lamp.falloff != Falloff::kLinear) {
      weight = all(lamp.intensity) /
               hn::Max(lamp.falloff == Falloff::kInverse ? x : x * x, all(kGrazing));
    }
    weight = weight * wrapped(incidence(packet, at, direction), lamp.wrap, kLampGrazing);
    weight = hn::IfThenElseZero(distance < all(lamp.reach), hn::Min(weight, all(lamp.cap)));
    store(weight, uncut, at);
    if (lamp.outer_cosine > -1) {
      const V inside = hn::Neg(dot(direction, all(lamp.aim))) - all(lamp.outer_cosine);
      weight = weight *
               unit_range(inside * all(1 / std::max(lamp.inner_cosine - lamp.outer_cosine, kTiny)));
    }
    set_lanes(beam, at, direction, distance, weight, gate);
  }
}

void aim_sun(const Packet& packet, Vec3f direction, float wrap, Beam& beam) {
  beam.lit = 0;
  for (int at = 0; at < kLanes; at += kWidth) {
    set_lanes(beam, at, all(direction), all(kUnbounded),
              wrapped(incidence(packet, at, all(direction)), wrap), 0);
  }
}

Outlook aim_glow(const Packet& packet, const Glow& glow, const Emission& emission,
                 Tolerance tolerance, const Lanes3& light, Beam& beam) {
  Outlook outlook;
  beam.lit = 0;
  const float power = peak(glow.power);
  const V nearest = all(std::max(emission.nearest * emission.nearest, 1.0F));
  for (int at = 0; at < kLanes; at += kWidth) {
    const V3 position = load(packet.position, at);
    const V3 normal = load(packet.normal, at);
    const V3 offset = all(glow.centre) - position;
    const V distance = length(offset);
    const V inverse = all(1) / distance;
    const V height = hn::Neg(dot(offset, all(glow.normal)));

    // The most that it can give, from its nearest corner and its best angles.
    const V3 to_middle = all(glow.middle) - position;
    const V3 extent = all(glow.extent);
    const V3 gap{positive(hn::Abs(to_middle.x) - extent.x),
                 positive(hn::Abs(to_middle.y) - extent.y),
                 positive(hn::Abs(to_middle.z) - extent.z)};
    const V rise = dot(to_middle, normal) +
                   dot(extent, V3{hn::Abs(normal.x), hn::Abs(normal.y), hn::Abs(normal.z)});
    const V steepest = all(1) / length(gap);
    // Without the margin, rounding would hide a face from its own samples, whose gap is 0.
    const V ahead = height + distance * all(glow.spread) + all(glow.depth + kMargin);
    const V best_arriving =
        packet.in_air ? all(1) : hn::Min((rise + all(kMargin)) * steepest, all(1));
    const V best_leaving = hn::Min(ahead * steepest, all(1));
    const V bound = all(power) * wrapped(best_arriving, emission.wrap) *
                    wrapped(best_leaving, emission.leaving_wrap) / hn::Max(dot(gap, gap), nearest);
    const V width = all(glow.radius) * inverse;
    const V3 so_far = load(light, at);
    const V allowed = all(tolerance.error) + all(tolerance.error / kErrorDoubles) *
                                                 hn::Max(so_far.x, hn::Max(so_far.y, so_far.z));
    const M reached = bound > all(tolerance.gate);
    outlook.reached |= bits_of(reached, at);
    outlook.coarse |= bits_of(hn::And(reached, bound * hn::Min(width, all(1)) > allowed), at);
    outlook.close |= bits_of(width > all(1 / kCloseRadii), at);

    // As a disc, which is right on its axis at any distance.
    const V spread =
        hn::Max(distance * distance + all(glow.area / std::numbers::pi_v<float>), nearest);
    const V weight = wrapped(incidence(packet, at, offset * inverse), emission.wrap) *
                     wrapped(height * inverse, emission.leaving_wrap) / spread;
    const V3 ray = all(glow.target) - position;
    const V ray_length = length(ray);
    set_lanes(beam, at, ray * (all(1) / ray_length), ray_length, weight, tolerance.gate / power);
  }
  return outlook;
}

/// An edge's term in Lambert's formula: its angle times the unit normal of the plane through it.
HWY_INLINE V3 edge_term(V3 from, V3 to) {
  from = unit(from);
  to = unit(to);
  const V cosine = dot(from, to);
  const V c = hn::Min(hn::Abs(cosine), all(1));
  // Abramowitz and Stegun 4.4.45 gives acos(c) / sqrt(1 - c).
  const V series =
      all(1.5707288F) + c * (all(-0.2121144F) + c * (all(0.074261F) + c * all(-0.0187293F)));
  const V acute = series / hn::Sqrt(all(1) + c);
  const V3 normal = cross(from, to);
  const V obtuse = all(std::numbers::pi_v<float>) / length(normal) - acute;
  return normal * hn::IfThenElse(cosine < all(0), obtuse, acute);
}

/// The vector form factor of the part of a polygon that is above each lane's horizon.
HWY_INLINE V3 form_factor(std::span<const Vec3f> corners, V3 position, V3 normal) {
  V3 sum = all(Vec3f{});
  V3 setting = sum, rising = sum;
  V3 from = all(corners.back()) - position;
  V from_height = dot(from, normal);
  for (const Vec3f& corner : corners) {
    const V3 to = all(corner) - position;
    const V to_height = dot(to, normal);
    const M from_up = from_height > all(0);
    const M to_up = to_height > all(0);
    const V drop = hn::IfThenElse(hn::Xor(from_up, to_up), from_height - to_height, all(1));
    const V3 crossing = from + (to - from) * (from_height / drop);
    setting = choose(hn::AndNot(to_up, from_up), crossing, setting);
    rising = choose(hn::AndNot(from_up, to_up), crossing, rising);
    sum = sum + edge_term(choose(from_up, from, crossing), choose(to_up, to, crossing));
    from = to;
    from_height = to_height;
  }
  return (sum + edge_term(setting, rising)) * all(0.5F);
}

void aim_polygon(const Packet& packet, std::span<const Vec3f> corners, const Glow& glow, float gate,
                 Beam& beam) {
  beam.lit = 0;
  for (int at = 0; at < kLanes; at += kWidth) {
    const V3 position = load(packet.position, at);
    const V3 normal = load(packet.normal, at);
    const V height = dot(position - all(glow.centre), all(glow.normal));
    const V3 factor = form_factor(corners, position, normal);
    const V weight = hn::IfThenElseZero(height > all(kMargin), dot(factor, normal));
    // The factor points at the middle of what is seen.
    const V3 direction = unit(factor);
    const V descent = hn::Max(hn::Neg(dot(direction, all(glow.normal))), all(kTiny));
    set_lanes(beam, at, direction, (height - all(kMargin)) / descent, weight * all(1 / glow.area),
              gate / peak(glow.power));
  }
}

void add_light(const Lanes& weight, Mask mask, Rgb colour, Lanes3& light) {
  for (int at = 0; at < kLanes; at += kWidth) {
    store(load(light, at) + all(colour) * hn::IfThenElseZero(lanes_of(mask, at), load(weight, at)),
          light, at);
  }
}

void add_weight(const Lanes& weight, Mask mask, float scale, Lanes& sum) {
  for (int at = 0; at < kLanes; at += kWidth) {
    store(load(sum, at) + all(scale) * hn::IfThenElseZero(lanes_of(mask, at), load(weight, at)),
          sum, at);
  }
}

void weigh_patch(const Packet& packet, Vec3f centre, Vec3f normal, float radius, Lanes& weight) {
  for (int at = 0; at < kLanes; at += kWidth) {
    const V3 offset = all(centre) - load(packet.position, at);
    const V bell = positive(all(1) - dot(offset, offset) * all(1 / (radius * radius)));
    const V agreement = positive(dot(load(packet.normal, at), all(normal)) * all(3) - all(2));
    store(bell * bell * bell * agreement, weight, at);
  }
}

const Kernels* table() {
  static constexpr Kernels kTable{aim_lamp,  aim_sun,    aim_glow,   aim_polygon,
                                  add_light, add_weight, weigh_patch};
  return &kTable;
}

}  // namespace
}  // namespace quatmap::qrad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quatmap::qrad {

HWY_EXPORT(table);

const Kernels& kernels() { return *HWY_DYNAMIC_DISPATCH(table)(); }

}  // namespace quatmap::qrad
#endif
