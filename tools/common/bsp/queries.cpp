#include "bsp/queries.h"

#include <cstdlib>

namespace quatmap::bsp {
namespace {

double texel_at(const TexAxis& axis, Vec3 point, Rounding rounding) {
  if (rounding == Rounding::kEachStep) return dot(axis.direction, Vec3f(point)) + axis.offset;
  return rounding == Rounding::kOnce ? static_cast<float>(axis.at(point)) : axis.at(point);
}

}  // namespace

int leaf_at(const Bsp& bsp, Vec3 point, int model) {
  return leaf_below(bsp, bsp.models[model].head, point);
}

int leaf_below(const Bsp& bsp, int child, Vec3 point) {
  while (child >= 0) {
    const Node& node = bsp.nodes[child];
    child = node.children[bsp.planes[node.plane].plane().distance(point) < 0 ? 1 : 0];
  }
  return -1 - child;
}

int cluster_count(const Bsp& bsp) {
  int count = 0;
  for (const Leaf& leaf : bsp.leaves) count = std::max(count, leaf.cluster + 1);
  return count;
}

int first_vertex(const Bsp& bsp, int surfedge) {
  return bsp.edges[std::abs(surfedge)][surfedge < 0 ? 1 : 0];
}

Polygon polygon_of(const Bsp& bsp, const Face& face) {
  Polygon polygon;
  polygon.reserve(face.surfedges.count);
  for (const int surfedge : face.surfedges.in(bsp.surfedges)) {
    polygon.push_back(Vec3(bsp.vertices[first_vertex(bsp, surfedge)]));
  }
  return polygon;
}

Plane plane_of(const Bsp& bsp, const Face& face) {
  const Plane plane = bsp.planes[face.plane].plane();
  return face.side != 0 ? plane.flipped() : plane;
}

std::vector<Plane> planes_of(const Bsp& bsp, const Brush& brush) {
  std::vector<Plane> planes;
  for (const BrushSide& side : brush.sides.in(bsp.brush_sides)) {
    planes.push_back(bsp.planes[side.plane].plane());
  }
  return planes;
}

LightmapExtent lightmap_extent(std::span<const Vec3> corners, const std::array<TexAxis, 2>& axes,
                               Rounding rounding) {
  // Keeps the conversion to int defined for a damaged file, whose texels may be anything.
  constexpr double kFarthest = 1 << 28;
  const auto to_luxels = [](double texel) {
    return std::fmin(std::fmax(texel / kTexelsPerLuxel, -kFarthest), kFarthest);
  };
  LightmapExtent extent;
  for (int k = 0; k < 2 && !corners.empty(); ++k) {
    double low = texel_at(axes[k], corners[0], rounding);
    double high = low;
    for (const Vec3& corner : corners.subspan(1)) {
      const double texel = texel_at(axes[k], corner, rounding);
      low = std::min(low, texel);
      high = std::max(high, texel);
    }
    extent.first[k] = static_cast<int>(std::floor(to_luxels(low)));
    extent.size[k] = static_cast<int>(std::ceil(to_luxels(high))) - extent.first[k] + 1;
  }
  return extent;
}

LightmapExtent lightmap_extent(const Bsp& bsp, const Face& face) {
  return lightmap_extent(polygon_of(bsp, face), bsp.texinfos[face.texinfo].axes);
}

const std::string* find_extension(const Bsp& bsp, std::string_view name) {
  const auto found = std::ranges::find(bsp.extensions, name, &Extension::name);
  return found == bsp.extensions.end() ? nullptr : &found->bytes;
}

}  // namespace quatmap::bsp
