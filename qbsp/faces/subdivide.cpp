#include "qbsp/faces/subdivide.h"

namespace quatmap::qbsp {
namespace {

using bsp::kTexelsPerLuxel;
using tolerance::kTexelMargin;

struct Span {
  double low = Box::kFar;
  double high = -Box::kFar;
};

Span span_of(std::span<const Vec3> corners, const bsp::TexAxis& axis) {
  Span span;
  for (const Vec3& corner : corners) {
    const double texel = axis.at(Vec3(Vec3f(corner)));
    span = {std::min(span.low, texel), std::max(span.high, texel)};
  }
  return span;
}

/// The last texel that a lightmap starting at `low` reaches, `margin` clear of both ends.
double reach_from(double low, int luxels, double margin) {
  return (std::floor((low - margin) / kTexelsPerLuxel) + luxels - 1) * kTexelsPerLuxel - margin;
}

/// With a power of two along one world axis, no engine rounds, so a face may use every texel.
bool is_exact(const bsp::TexAxis& axis) {
  const float scale = max_component(abs(axis.direction));
  int exponent = 0;
  return scale * scale == dot(axis.direction, axis.direction) &&
         std::frexp(scale, &exponent) == 0.5F && std::fmod(axis.offset, 1 / 16.0F) == 0;
}

void cut_along(Polygon polygon, const bsp::TexAxis& axis, int luxels,
               std::vector<Polygon>& pieces) {
  const double margin = is_exact(axis) ? 0 : kTexelMargin;
  const double scale = length(Vec3(axis.direction));
  const Span span = span_of(polygon, axis);
  for (double low = span.low; !polygon.empty();) {
    double cut = reach_from(low, luxels, margin);
    if (span.high <= cut) break;
    // Whole texels meet the neighbours' cuts more often, and leave no sliver at the end.
    if (margin > 0) cut = std::floor(cut - kTexelsPerLuxel / 4.0);
    if (span.high - cut < 1) cut -= kTexelsPerLuxel;
    Halves halves = split(polygon, {Vec3(axis.direction) / scale, (cut - axis.offset) / scale});
    if (!halves.back.empty()) pieces.push_back(std::move(halves.back));
    polygon = std::move(halves.front);
    low = cut;
  }
  if (!polygon.empty()) pieces.push_back(std::move(polygon));
}

}  // namespace

bool LightmapGrid::is_safe(std::span<const Vec3> corners) const {
  const bsp::LightmapExtent extent = lightmap_extent(corners, axes, bsp::Rounding::kOnce);
  return std::max(extent.size[0], extent.size[1]) <= most_luxels &&
         extent == lightmap_extent(corners, axes, bsp::Rounding::kEachStep) &&
         extent == lightmap_extent(corners, axes, bsp::Rounding::kNever);
}

bool LightmapGrid::fits(std::span<const Vec3> corners) const {
  return is_safe(corners) || std::ranges::all_of(axes, [&](const bsp::TexAxis& axis) {
           const Span span = span_of(corners, axis);
           return span.high <=
                  reach_from(span.low, most_luxels, is_exact(axis) ? 0 : kTexelMargin / 2);
         });
}

double LightmapGrid::estimate_pieces(std::span<const Vec3> polygon) const {
  double pieces = 1;
  for (const bsp::TexAxis& axis : axes) {
    const Span span = span_of(polygon, axis);
    pieces *= 1 + (span.high - span.low) / ((most_luxels - 1) * kTexelsPerLuxel);
  }
  return pieces;
}

void LightmapGrid::subdivide(Polygon polygon, std::vector<Polygon>& pieces) const {
  const auto extent = [&](int k) {
    const Span span = span_of(polygon, axes[k]);
    return span.high - span.low;
  };
  const int longer = extent(0) >= extent(1) ? 0 : 1;
  if (extent(longer) < (most_luxels - 3) * kTexelsPerLuxel) {
    return pieces.push_back(std::move(polygon));
  }
  std::vector<Polygon> strips;
  cut_along(std::move(polygon), axes[longer], most_luxels, strips);
  for (Polygon& strip : strips) cut_along(std::move(strip), axes[1 - longer], most_luxels, pieces);
}

}  // namespace quatmap::qbsp
