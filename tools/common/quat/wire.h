// Rotations in few bits. Any bits unpack to a unit quaternion, and anything packs.
#pragma once

#include <array>
#include <cstdint>

#include "quat/quat.h"

namespace quatmap::quat {

/// x, y, z and w. The largest part is stretched to the end of the range, which costs nothing, as
/// the reader must normalise anyway, and up to halves the error.
using Bytes = std::array<std::int8_t, 4>;
using Shorts = std::array<std::int16_t, 4>;

[[nodiscard]] Bytes to_bytes(const Quat& q);
[[nodiscard]] Quat from_bytes(Bytes bytes);

[[nodiscard]] Shorts to_shorts(const Quat& q);
[[nodiscard]] Quat from_shorts(Shorts shorts);

/// From the top: 2 bits for the place of the largest part, which is left out and taken to be
/// positive, then 10 bits for each other part in order. 0 to 1022 span -1/sqrt(2) to 1/sqrt(2).
[[nodiscard]] std::uint32_t to_smallest_three(const Quat& q);
[[nodiscard]] Quat from_smallest_three(std::uint32_t bits);

}  // namespace quatmap::quat
