#include "support/map_text.h"

#include <fmt/core.h>

#include "base/text.h"

namespace quatmap::test {

std::string flagged(std::string_view texture, std::uint32_t contents, std::uint32_t flags,
                    int value) {
  return fmt::format("{} 0 0 0 1 1 {} {} {}", texture, contents, flags, value);
}

std::string face_on(const Plane& plane, std::string_view tail) {
  const Vec3 base = plane.normal * plane.dist;
  const Vec3 across = perpendicular(plane.normal) * 64;
  std::string line;
  for (const Vec3 point : {base + across, base, base + cross(plane.normal, across)}) {
    line += fmt::format("( {} {} {} ) ", point.x, point.y, point.z);
  }
  return line.append(tail) + "\n";
}

std::string brush(const std::vector<Plane>& planes, std::string_view tail) {
  std::string text = "{\n";
  for (const Plane& plane : planes) text += face_on(plane, tail);
  return text + "}\n";
}

std::string box(Vec3 low, Vec3 high, std::string_view tail) {
  return brush(box_planes({low, high}), tail);
}

std::vector<Box> walls_around(const Box& space) {
  std::vector<Box> walls(6, space.grown(16));
  for (int axis = 0; axis < 3; ++axis) {
    walls[2 * axis].high[axis] = space.low[axis];
    walls[2 * axis + 1].low[axis] = space.high[axis];
  }
  return walls;
}

std::string room(Vec3 low, Vec3 high, std::string_view tail) {
  std::string text;
  for (const Box& wall : walls_around({low, high})) text += box(wall.low, wall.high, tail);
  return text;
}

std::string entity(std::string_view classname, const Keys& keys, std::string_view brushes) {
  std::string text = fmt::format("{{\n\"classname\" \"{}\"\n", classname);
  for (const auto& [key, value] : keys) text += fmt::format("\"{}\" \"{}\"\n", key, value);
  return text.append(brushes) + "}\n";
}

std::string world(std::string_view brushes, const Keys& keys) {
  return entity("worldspawn", keys, brushes);
}

std::string player_start(Vec3 origin) {
  return entity("info_player_start", {{"origin", format_numbers(origin.array())}});
}

}  // namespace quatmap::test
