// Small maps, written in a line or two. Parts are text: join them with +.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "geom/polygon.h"

namespace quatmap::test {

using quatmap::box_planes;

/// What follows a face's points.
inline constexpr std::string_view kWall = "t/wall 0 0 0 1 1";

/// A face's tail with explicit flags.
[[nodiscard]] std::string flagged(std::string_view texture, std::uint32_t contents,
                                  std::uint32_t flags = 0, int value = 0);

/// One face line on the outward `plane`.
[[nodiscard]] std::string face_on(const Plane& plane, std::string_view tail = kWall);

[[nodiscard]] std::string brush(const std::vector<Plane>& planes, std::string_view tail = kWall);
[[nodiscard]] std::string box(Vec3 low, Vec3 high, std::string_view tail = kWall);

/// The walls round a space, in the order of `box_planes`.
[[nodiscard]] std::vector<Box> walls_around(const Box& space);
[[nodiscard]] std::string room(Vec3 low, Vec3 high, std::string_view tail = kWall);

using Keys = std::vector<std::pair<std::string, std::string>>;

[[nodiscard]] std::string entity(std::string_view classname, const Keys& keys = {},
                                 std::string_view brushes = "");
[[nodiscard]] std::string world(std::string_view brushes, const Keys& keys = {});
[[nodiscard]] std::string player_start(Vec3 origin);

}  // namespace quatmap::test
