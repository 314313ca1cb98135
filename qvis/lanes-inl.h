// Eight floats in SIMD registers: one register with AVX2, two with SSE or NEON.
// Every operation rounds alike on all of them, so the output does not depend on the processor.
//
// Highway compiles this header once for each instruction set, hence the toggling guard.
#if defined(QUATMAP_QVIS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef QUATMAP_QVIS_LANES_INL_H
#undef QUATMAP_QVIS_LANES_INL_H
#else
#define QUATMAP_QVIS_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>

#include "qvis/corner_tables.h"

HWY_BEFORE_NAMESPACE();
namespace quatmap::qvis::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kCorners>;
inline constexpr int kWidth = static_cast<int>(hn::MaxLanes(Tag()));
inline constexpr int kParts = kCorners / kWidth;

struct alignas(Eight) Lanes {
  Lanes() = default;
  HWY_INLINE Lanes(float value) {
    for (auto& part : parts) part = hn::Set(Tag(), value);
  }
  HWY_INLINE Lanes(const Eight& values) {
    for (int i = 0; i < kParts; ++i) parts[i] = hn::Load(Tag(), values.data() + i * kWidth);
  }
  HWY_INLINE void store(Eight& values) const {
    for (int i = 0; i < kParts; ++i) hn::Store(parts[i], Tag(), values.data() + i * kWidth);
  }

  hn::Vec<Tag> parts[kParts];
};

#define QUATMAP_LANEWISE(name, operation)                                                 \
  HWY_INLINE Lanes name(const Lanes& a, const Lanes& b) {                                 \
    Lanes result;                                                                         \
    for (int i = 0; i < kParts; ++i) result.parts[i] = operation(a.parts[i], b.parts[i]); \
    return result;                                                                        \
  }
QUATMAP_LANEWISE(operator+, hn::Add)
QUATMAP_LANEWISE(operator-, hn::Sub)
QUATMAP_LANEWISE(operator*, hn::Mul)
QUATMAP_LANEWISE(operator/, hn::Div)
QUATMAP_LANEWISE(min, hn::Min)
QUATMAP_LANEWISE(max, hn::Max)
#undef QUATMAP_LANEWISE

/// Bit i is set where a[i] > b[i].
HWY_INLINE unsigned above(const Lanes& a, const Lanes& b) {
  unsigned bits = 0;
  for (int i = 0; i < kParts; ++i) {
    std::uint8_t bytes[8];
    hn::StoreMaskBits(Tag(), hn::Gt(a.parts[i], b.parts[i]), bytes);
    bits |= unsigned{bytes[0]} << i * kWidth;
  }
  return bits;
}
inline constexpr unsigned kAllLanes = (1U << kCorners) - 1;

/// a > b ? yes : no
HWY_INLINE Lanes if_above(const Lanes& a, const Lanes& b, const Lanes& yes, const Lanes& no) {
  Lanes result;
  for (int i = 0; i < kParts; ++i) {
    result.parts[i] = hn::IfThenElse(hn::Gt(a.parts[i], b.parts[i]), yes.parts[i], no.parts[i]);
  }
  return result;
}

/// Lane i takes a[order[i]].
HWY_INLINE Lanes shuffled(const Lanes& a, const Order& order) {
  if constexpr (kParts == 1) {
    Lanes result;
    result.parts[0] = hn::TableLookupLanes(a.parts[0], hn::SetTableIndices(Tag(), order.data()));
    return result;
  } else {
    Eight before, after;
    a.store(before);
    for (int i = 0; i < kCorners; ++i) after[i] = before[order[i]];
    return after;
  }
}

HWY_INLINE Lanes abs(const Lanes& a) { return max(a, 0.0F - a); }

/// Eight points or directions.
struct Vectors {
  Vectors() = default;
  HWY_INLINE Vectors(const Lanes& x, const Lanes& y, const Lanes& z) : x(x), y(y), z(z) {}
  HWY_INLINE Vectors(const Vec3f& all) : x(all.x), y(all.y), z(all.z) {}

  Lanes x, y, z;
};

HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vectors operator*(const Vectors& a, const Lanes& b) {
  return {a.x * b, a.y * b, a.z * b};
}
HWY_INLINE Lanes dot(const Vectors& a, const Vectors& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

}  // namespace quatmap::qvis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
