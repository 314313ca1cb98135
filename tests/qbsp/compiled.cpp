#include "compiled.h"

#include <fmt/core.h>

#include "base/text.h"
#include "bsp/engines.h"
#include "bsp/io.h"
#include "geom/box_tree.h"

namespace quatmap::test {
namespace {

bool holds(const bsp::Bsp& bsp, const bsp::Face& face, Vec3 point, double slack) {
  const Plane plane = plane_of(bsp, face);
  if (std::abs(plane.distance(point)) > slack) return false;
  const Polygon corners = polygon_of(bsp, face);
  // By the fan that engines draw, since welding may leave a corner a little concave.
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const std::array triangle{corners[0], corners[i - 1], corners[i]};
    bool inside = Box::around(triangle).grown(slack).contains(point);
    for (int k = 0; k < 3; ++k) {
      inside = inside && dot(normalized(cross(plane.normal, triangle[(k + 1) % 3] - triangle[k])),
                             point - triangle[k]) <= slack;
    }
    if (inside) return true;
  }
  return false;
}

/// Front to back; false once the ray has met solid.
bool walk(const bsp::Bsp& bsp, int child, Vec3 from, Vec3 direction, double near, double far,
          Hit& hit) {
  if (child < 0) {
    hit.distance = near;
    if ((bsp.leaves[-1 - child].contents & contents::kSolid) != 0) return false;
    hit.leaves.push_back(-1 - child);
    return true;
  }
  const bsp::Node& node = bsp.nodes[child];
  const double a = bsp.planes[node.plane].plane().distance(from + direction * near);
  const double b = bsp.planes[node.plane].plane().distance(from + direction * far);
  const int first = a < 0 ? 1 : 0;
  if ((a < 0) == (b < 0)) return walk(bsp, node.children[first], from, direction, near, far, hit);
  const double middle = near + (far - near) * a / (a - b);
  return walk(bsp, node.children[first], from, direction, near, middle, hit) &&
         walk(bsp, node.children[1 - first], from, direction, middle, far, hit);
}

double sweep(const bsp::Bsp& bsp, int child, Vec3 from, Vec3 to, Vec3 half, std::uint32_t mask) {
  double share = 1;
  if (child >= 0) {
    const bsp::Node& node = bsp.nodes[child];
    const Plane plane = bsp.planes[node.plane].plane();
    const double reach = dot(abs(plane.normal), half);
    if (std::max(plane.distance(from), plane.distance(to)) > -reach) {
      share = sweep(bsp, node.children[0], from, to, half, mask);
    }
    if (std::min(plane.distance(from), plane.distance(to)) < reach) {
      share = std::min(share, sweep(bsp, node.children[1], from, to, half, mask));
    }
    return share;
  }
  const bsp::Leaf& leaf = bsp.leaves[-1 - child];
  for (const int b : leaf.brushes.in(bsp.leaf_brushes)) {
    if ((leaf.contents & mask) == 0 || (bsp.brushes[b].contents & mask) == 0) continue;
    std::vector<Plane> planes = planes_of(bsp, bsp.brushes[b]);
    for (Plane& plane : planes) plane.dist += dot(abs(plane.normal), half);
    share = std::min(share, entry_into(planes, from, to));
  }
  return share;
}

bool is_nearly_convex(const Polygon& corners) {
  const Vec3 normal = normalized(area_vector(corners));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 edge = corners[(i + 1) % corners.size()] - corners[i];
    for (const Vec3& corner : corners) {
      const Vec3 offset = corner - corners[i];
      if (dot(cross(normal, edge), offset) > 0.2 * (length(edge) + length(offset))) return false;
    }
  }
  return true;
}

std::string face_flaw(const bsp::Bsp& bsp, const bsp::Face& face, std::span<const Vec3> vertices,
                      const BoxTree& index) {
  const Polygon corners = polygon_of(bsp, face);
  if (corners.size() < 3 || corners.size() > 60) return "has too few or too many corners";
  if (dot(area_vector(corners), plane_of(bsp, face).normal) <= 0) return "is inside out or flat";
  if (!is_nearly_convex(corners)) return "is concave";
  if (side_of(corners, plane_of(bsp, face), 0.15) != Side::kOn) return "is off its plane";
  const bsp::TexInfo& info = bsp.texinfos[face.texinfo];
  if ((info.flags & surface::kUnlit) == 0) {
    const bsp::LightmapExtent extent = lightmap_extent(corners, info.axes);
    if (std::max(extent.size[0], extent.size[1]) > 17) return "has too large a lightmap";
    if (extent != lightmap_extent(corners, info.axes, bsp::Rounding::kEachStep) ||
        extent != lightmap_extent(corners, info.axes, bsp::Rounding::kNever)) {
      return "has a lightmap whose size depends on the engine";
    }
  }
  std::string flaw;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const std::array ends{corners[i], corners[(i + 1) % corners.size()]};
    const Vec3 along = normalized(ends[1] - ends[0]);
    index.query(Box::around(ends).grown(0.01), [&](int v) {
      const bool between =
          dot(vertices[v] - ends[0], along) > 0.1 && dot(ends[1] - vertices[v], along) > 0.1;
      if (between && length(cross(vertices[v] - ends[0], along)) < 0.01) flaw = "has a T-junction";
    });
  }
  return flaw;
}

}  // namespace

double entry_into(std::span<const Plane> planes, Vec3 from, Vec3 to) {
  double enter = -1;
  double leave = 1;
  for (const Plane& plane : planes) {
    const double a = plane.distance(from);
    const double b = plane.distance(to);
    if (a > 0 && b > 0) return 1;
    if (a > 0) enter = std::max(enter, a / (a - b));
    if (b > 0) leave = std::min(leave, a / (a - b));
  }
  return enter < leave ? enter : 1;
}

Compiled::Compiled(const std::string& text, const qbsp::Options& options,
                   const assets::Textures& textures, const std::string& file) {
  const entparse::Document map = entparse::parse_document(text, file, entparse::Syntax::kMap);
  static_cast<qbsp::Result&>(*this) =
      qbsp::compile(map, textures, entparse::default_game(), options, log);
}

std::vector<const bsp::Face*> Compiled::faces_at(Vec3 point, Vec3 normal, int model) const {
  std::vector<const bsp::Face*> found;
  for (const bsp::Face& face : bsp.models.at(model).faces.in(bsp.faces)) {
    if (dot(plane_of(bsp, face).normal, normal) > 0.99 && holds(bsp, face, point, 0.02)) {
      found.push_back(&face);
    }
  }
  return found;
}

std::string Compiled::texture_at(Vec3 point, Vec3 normal, int model) const {
  std::string names;
  for (const bsp::Face* face : faces_at(point, normal, model)) {
    names += bsp.texinfos[face->texinfo].texture;
  }
  return names;
}

std::array<double, 2> Compiled::texel_at(Vec3 point, Vec3 normal, int model) const {
  const auto& axes = bsp.texinfos[faces_at(point, normal, model).at(0)->texinfo].axes;
  return {axes[0].at(point), axes[1].at(point)};
}

double Compiled::face_area() const {
  double sum = 0;
  for (const bsp::Face& face : bsp.faces) sum += area(polygon_of(bsp, face));
  return sum;
}

Hit Compiled::shoot(Vec3 from, Vec3 direction) const {
  Hit hit;
  walk(bsp, bsp.models[0].head, from, direction, 0, 1e5, hit);
  for (const double slack : {0.002, 0.1}) {
    for (const int leaf : std::span(hit.leaves).last(std::min<std::size_t>(hit.leaves.size(), 3))) {
      for (const int f : bsp.leaves[leaf].faces.in(bsp.leaf_faces)) {
        const bsp::Face& face = bsp.faces[f];
        if (dot(plane_of(bsp, face).normal, direction) >= 0 ||
            !holds(bsp, face, from + direction * hit.distance, slack)) {
          continue;
        }
        hit.face = &face;
        return hit;
      }
    }
  }
  return hit;
}

double Compiled::trace(Vec3 from, Vec3 to, Vec3 half, std::uint32_t mask) const {
  return sweep(bsp, bsp.models[0].head, from, to, half, mask);
}

std::vector<entparse::Entity> Compiled::entities() const {
  return entparse::parse_document(bsp.entities, "lump", entparse::Syntax::kLump).entities;
}

entparse::Entity Compiled::entity_of(std::string_view classname) const {
  for (const entparse::Entity& entity : entities()) {
    if (entity.classname() == classname) return entity;
  }
  return {};
}

std::string Compiled::flaws() const {
  const bsp::Bsp loaded = bsp::decode(bsp::encode(bsp), "compiled");
  std::string text;
  for (const std::string& obstacle : std::vector(bsp::engine_verdicts(loaded).back().obstacles)) {
    text += obstacle + "\n";
  }
  for (const bsp::Model& model : loaded.models) {
    std::vector<Vec3> vertices;
    std::vector<Box> boxes;
    for (const bsp::Face& face : model.faces.in(loaded.faces)) {
      for (const Vec3& corner : polygon_of(loaded, face)) {
        vertices.push_back(corner);
        boxes.push_back({corner, corner});
      }
    }
    const BoxTree index(boxes);
    for (const bsp::Face& face : model.faces.in(loaded.faces)) {
      const std::string flaw = face_flaw(loaded, face, vertices, index);
      if (!flaw.empty()) {
        text += fmt::format("the face at {} {}\n",
                            format_numbers(centre(polygon_of(loaded, face)).array()), flaw);
      }
    }
  }
  return text;
}

}  // namespace quatmap::test
