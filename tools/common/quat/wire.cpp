#include "quat/wire.h"

#include <limits>

namespace quatmap::quat {
namespace {

constexpr int kPartBits = 10;
constexpr int kPartZero = 511;  // An odd count of levels, so that zero is one of them.
constexpr double kPartScale = kPartZero * std::numbers::sqrt2;

struct Parts {
  std::array<double, 4> values;  // Of unit length, with the largest positive.
  int largest = 0;
};

Parts parts_of(const Quat& q) {
  Parts parts{(std::isfinite(length(q)) ? normalized(q) : Quat{}).array()};
  for (int i = 1; i < 4; ++i) {
    if (std::abs(parts.values[i]) > std::abs(parts.values[parts.largest])) parts.largest = i;
  }
  const double sign = std::copysign(1.0, parts.values[parts.largest]);
  for (double& value : parts.values) value *= sign;
  return parts;
}

template <class T>
std::array<T, 4> pack(const Quat& q) {
  const Parts parts = parts_of(q);
  const double scale = std::numeric_limits<T>::max() / parts.values[parts.largest];
  std::array<T, 4> packed{};
  for (int i = 0; i < 4; ++i) packed[i] = static_cast<T>(std::lround(parts.values[i] * scale));
  return packed;
}

template <class T>
Quat unpack(const std::array<T, 4>& parts) {
  return normalized(Quat{1.0 * parts[0], 1.0 * parts[1], 1.0 * parts[2], 1.0 * parts[3]});
}

}  // namespace

Bytes to_bytes(const Quat& q) { return pack<std::int8_t>(q); }
Quat from_bytes(Bytes bytes) { return unpack(bytes); }

Shorts to_shorts(const Quat& q) { return pack<std::int16_t>(q); }
Quat from_shorts(Shorts shorts) { return unpack(shorts); }

std::uint32_t to_smallest_three(const Quat& q) {
  const Parts parts = parts_of(q);
  auto bits = static_cast<std::uint32_t>(parts.largest);
  for (int i = 0; i < 4; ++i) {
    if (i == parts.largest) continue;
    bits = bits << kPartBits |
           static_cast<std::uint32_t>(std::lround(parts.values[i] * kPartScale) + kPartZero);
  }
  return bits;
}

Quat from_smallest_three(std::uint32_t bits) {
  const auto largest = static_cast<int>(bits >> 3 * kPartBits);
  std::array<double, 4> parts{};
  double rest = 1;
  for (int i = 3; i >= 0; --i) {
    if (i == largest) continue;
    parts[i] = (static_cast<int>(bits % (1U << kPartBits)) - kPartZero) / kPartScale;
    rest -= parts[i] * parts[i];
    bits >>= kPartBits;
  }
  parts[largest] = std::sqrt(std::max(rest, 0.0));
  return unpack(parts);
}

}  // namespace quatmap::quat
