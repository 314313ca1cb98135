#include "qrad/smoothing.h"

#include "base/parallel.h"
#include "bsp/queries.h"

namespace quatmap::qrad {
namespace {

constexpr float kValueGroupDegrees = 89;
constexpr double kFlatCosine = 0.99999;

/// A face at a vertex, with the angle that it takes up there.
struct Wedge {
  int face;
  double angle;
};

struct Rule {
  int group = 0;
  float convex_degrees = 0, concave_degrees = 0;
};

Rule rule_of(const Scene& scene, int face) {
  const Surface& surface = scene.surfaces[face];
  if (surface.is(surface::kSky)) return {};
  const Look& look = *surface.look;
  const int value =
      surface.is(surface::kLight) ? 0 : scene.bsp.texinfos[scene.bsp.faces[face].texinfo].value;
  if (look.smooth_degrees == 0 && value != 0) {
    return {value, kValueGroupDegrees, kValueGroupDegrees};
  }
  return {look.smooth_group != 0 ? look.smooth_group : value, look.smooth_degrees,
          look.concave_degrees};
}

bool form_curve(const Surface& a, const Rule& rule_a, const Surface& b, const Rule& rule_b) {
  if (a.model != b.model || rule_a.group != rule_b.group) return false;
  const bool concave = a.plane.distance(centre(b.polygon)) > 0;
  const float degrees = concave ? std::min(rule_a.concave_degrees, rule_b.concave_degrees)
                                : std::min(rule_a.convex_degrees, rule_b.convex_degrees);
  return dot(a.plane.normal, b.plane.normal) >=
         std::cos(to_radians(degrees)) - tolerance::kAxialTilt;
}

double angle_between(Vec3 a, Vec3 b) { return std::atan2(length(cross(a, b)), dot(a, b)); }

}  // namespace

Smoothing::Smoothing(const Scene& scene) : scene_(scene), corners_(scene.surfaces.size()) {
  const bsp::Bsp& bsp = scene.bsp;
  std::vector<int> smooth_faces;
  std::vector<std::vector<Wedge>> wedges;
  for (int face = 0; face < std::ssize(bsp.faces); ++face) {
    if (rule_of(scene, face).convex_degrees == 0) continue;
    smooth_faces.push_back(face);
    wedges.resize(bsp.vertices.size());
    const Polygon polygon = bsp::polygon_of(bsp, bsp.faces[face]);
    const auto surfedges = bsp.faces[face].surfedges.in(bsp.surfedges);
    for (std::size_t i = 0, n = polygon.size(); i < n; ++i) {
      wedges[bsp::first_vertex(bsp, surfedges[i])].push_back(
          {face, angle_between(polygon[(i + 1) % n] - polygon[i],
                               polygon[(i + n - 1) % n] - polygon[i])});
    }
  }
  parallel_for(smooth_faces.size(), [&](std::size_t i) {
    const int face = smooth_faces[i];
    const Surface& surface = scene.surfaces[face];
    const Rule rule = rule_of(scene, face);
    bool flat = true;
    for (const int surfedge : bsp.faces[face].surfedges.in(bsp.surfedges)) {
      const int vertex = bsp::first_vertex(bsp, surfedge);
      Vec3 sum = surface.plane.normal * tolerance::kAxialTilt;
      for (const Wedge& wedge : wedges[vertex]) {
        const Surface& other = scene.surfaces[wedge.face];
        if (form_curve(surface, rule, other, rule_of(scene, wedge.face))) {
          sum += other.plane.normal * wedge.angle;
        }
      }
      flat = flat && dot(normalized(sum), surface.plane.normal) > kFlatCosine;
      corners_[face].push_back(
          {scene.poses[surface.model].to_world(Vec3(bsp.vertices[vertex])), normalized(sum)});
    }
    if (flat) corners_[face].clear();
  });
}

// Mean value coordinates, which are linear along each edge and so agree with the next face's.
Vec3 Smoothing::normal_at(int face, Vec3 point) const {
  const std::vector<Corner>& corners = corners_[face];
  const Vec3 flat = scene_.surfaces[face].plane.normal;
  if (corners.empty()) return flat;
  Vec3 sum;
  const Corner* before = &corners.back();
  for (const Corner& corner : corners) {
    const Vec3 a = before->position - point;
    const Vec3 b = corner.position - point;
    const double half_tangent =
        length(cross(a, b)) / std::max(length(a) * length(b) + dot(a, b), tolerance::kParallel);
    sum += (before->normal / length(a) + corner.normal / length(b)) * half_tangent;
    before = &corner;
  }
  return is_finite(sum) && length(sum) > 0 ? normalized(sum) : flat;
}

std::vector<bsp::CornerBasis> Smoothing::corner_bases() const {
  const bsp::Bsp& bsp = scene_.bsp;
  std::vector<bsp::CornerBasis> bases;
  for (std::size_t i = 0; i < bsp.faces.size(); ++i) {
    const bsp::Face& face = bsp.faces[i];
    const Quat undo = conjugate(scene_.poses[scene_.surfaces[i].model].turn);
    for (int k = 0; k < face.surfedges.count; ++k) {
      const Vec3 normal = corners_[i].empty() ? bsp::plane_of(bsp, face).normal
                                              : quat::rotate(undo, corners_[i][k].normal);
      const auto along = [&](int axis) {
        const Vec3 direction(bsp.texinfos[face.texinfo].axes[axis].direction);
        return Vec3f(normalized(direction - normal * dot(direction, normal)));
      };
      bases.push_back({Vec3f(normal), along(0), along(1)});
    }
  }
  return bases;
}

}  // namespace quatmap::qrad
