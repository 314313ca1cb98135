#include "qbsp/level/texture_axes.h"

namespace quatmap::qbsp {
namespace {

using entparse::SolidSide;

/// Finer than this, one unit of a face needs many lightmaps.
constexpr double kMostTexelsPerUnit = 256;
/// Beyond this a float no longer tells one texel from the next.
constexpr double kFarthestTexel = 1 << 23;

/// Editors show a scale of 0 as 1.
double scale_or_one(double scale) { return scale == 0 ? 1 : scale; }

/// Exact at right angles, so that aligned textures stay on the lightmap grid.
std::array<double, 2> cosine_and_sine(double degrees) {
  const double radians = to_radians(degrees);
  if (std::fmod(degrees, 90) != 0) return {std::cos(radians), std::sin(radians)};
  return {std::round(std::cos(radians)), std::round(std::sin(radians))};
}

TextureAxes axes_of(const entparse::StandardMapping& mapping, const SolidSide& side) {
  const auto [s, t] = default_axes(side.plane.normal);
  const auto [cosine, sine] = cosine_and_sine(mapping.rotation);
  return {{{(s.direction * cosine - t.direction * sine) / scale_or_one(mapping.scale[0]),
            mapping.shift[0]},
           {(s.direction * sine + t.direction * cosine) / scale_or_one(mapping.scale[1]),
            mapping.shift[1]}}};
}

TextureAxes axes_of(const entparse::ValveMapping& mapping, const SolidSide& /*side*/) {
  return {{{mapping.axes[0] / scale_or_one(mapping.scale[0]), mapping.shift[0]},
           {mapping.axes[1] / scale_or_one(mapping.scale[1]), mapping.shift[1]}}};
}

TextureAxes axes_of(const entparse::PrimitiveMapping& mapping, const SolidSide& side) {
  const Vec3 normal = side.plane.normal;
  const bool level = std::hypot(normal.x, normal.y) < tolerance::kAxialTilt;
  const Vec3 across = level ? Vec3{0, 1, 0} : normalized(Vec3{-normal.y, normal.x, 0});
  const Vec3 down = cross(across, normal);
  const auto axis = [&](Vec3 row, double texels) {
    return TextureAxis{(across * row.x + down * row.y) * texels, row.z * texels};
  };
  return {axis(mapping.rows[0], side.texture->width), axis(mapping.rows[1], side.texture->height)};
}

TextureAxes axes_of(const entparse::PointMapping& mapping, const SolidSide& side) {
  const auto& points = side.face.points;
  const Vec3 along_s = points[mapping.s_to_second_point ? 1 : 2] - points[0];
  const Vec3 along_t = points[mapping.s_to_second_point ? 2 : 1] - points[0];
  const auto axis = [&](Vec3 along, Vec3 unchanged, double texels) {
    const Vec3 across = cross(unchanged, side.plane.normal);
    const Vec3 direction = across * (texels / dot(across, along));
    return TextureAxis{direction, -dot(direction, points[0])};
  };
  // QuArK counts t upwards, and the engines count it downwards.
  return {axis(along_s, along_t, 128), axis(along_t, along_s, -128)};
}

}  // namespace

TextureAxes default_axes(Vec3 normal) {
  // Ties go to floors, then to X, and are judged in floats as the editors judge them.
  const Vec3f lean = abs(Vec3f(normal));
  if (lean.z >= lean.x && lean.z >= lean.y) return {{{{1, 0, 0}}, {{0, -1, 0}}}};
  return {{{lean.x >= lean.y ? Vec3{0, 1, 0} : Vec3{1, 0, 0}}, {{0, 0, -1}}}};
}

std::optional<TextureAxes> texture_axes(const SolidSide& side) {
  const TextureAxes axes =
      std::visit([&](const auto& mapping) { return axes_of(mapping, side); }, side.face.mapping);
  for (const auto& [direction, offset] : axes) {
    if (!(length(direction) <= kMostTexelsPerUnit && std::abs(offset) < kFarthestTexel)) {
      return std::nullopt;
    }
  }
  const Vec3 spanned = cross(normalized(axes[0].direction), normalized(axes[1].direction));
  if (std::abs(dot(spanned, side.plane.normal)) < tolerance::kTextureSpan) return std::nullopt;
  return axes;
}

}  // namespace quatmap::qbsp
