#include "qrad/placer.h"

#include <tuple>

#include "base/parallel.h"

namespace quatmap::qrad {
namespace {

constexpr double kLongestReach = 96;  // From a face to a luxel that another face can take.
constexpr double kAdjoining = 3 * tolerance::kSampleInset;  // No wall fits between such points.

double squared(Vec3 vector) { return dot(vector, vector); }

}  // namespace

Placer::Placer(const Scene& scene, const Charts& charts, const Shadows& shadows,
               const Smoothing& smoothing)
    : scene_(scene), shadows_(shadows), smoothing_(smoothing), outlines_(scene.surfaces.size()) {
  parallel_invoke([&] { find_neighbours(charts); },
                  [&] {
                    parallel_for(outlines_.size(), [&](std::size_t face) {
                      if (finest(charts.of_face[face]).count() > 0) trace_outline(face);
                    });
                  });
}

void Placer::trace_outline(int face) {
  const Surface& surface = scene_.surfaces[face];
  const Vec3 normal = surface.plane.normal;
  Outline& outline = outlines_[face];
  outline.centre = centre(surface.polygon);
  outline.node = scene_.node_around(surface.bounds.moved(normal * tolerance::kSampleLift));

  // A narrow face keeps its length.
  const double inset =
      std::min(tolerance::kSampleInset, 0.9 * area(surface.polygon) / perimeter(surface.polygon));
  Polygon inner = surface.polygon;
  Vec3 before = surface.polygon.back();
  for (const Vec3& corner : surface.polygon) {
    const Vec3 outward = normalized(cross(normal, corner - before));
    if (outward != Vec3{}) keep_back(inner, {outward, dot(outward, corner) - inset});
    before = corner;
  }
  outline.edges.reserve(inner.size());
  for (std::size_t i = 0; i < inner.size(); ++i) {
    const Vec3 side = inner[(i + 1) % inner.size()] - inner[i];
    const Vec3 along = normalized(side);
    outline.edges.push_back({inner[i], along, cross(normal, along), length(side)});
  }
}

void Placer::find_neighbours(const Charts& charts) {
  using Key = std::tuple<int, int, int>;
  std::vector<std::pair<Key, int>> faces;
  for (int face = 0; face < std::ssize(outlines_); ++face) {
    if (finest(charts.of_face[face]).count() == 0) continue;
    const Surface& surface = scene_.surfaces[face];
    const bsp::Face& stored = scene_.bsp.faces[face];
    // A liquid that is level with its bank does not share its light.
    const int sheet = stored.side + (surface.is(surface::kWarp) ? 2 : 0);
    faces.push_back({{stored.plane, sheet, surface.model}, face});
  }
  std::ranges::sort(faces);
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (i == 0 || faces[i].first != faces[i - 1].first) starts.push_back(i);
  }
  starts.push_back(faces.size());
  parallel_for(starts.size() - 1, [&](std::size_t plane) {
    const auto members = std::span(faces).subspan(starts[plane], starts[plane + 1] - starts[plane]);
    if (members.size() < 2) return;
    std::vector<Box> boxes;
    for (const auto& member : members) {
      double reach = 0;
      for (const Chart& chart : charts.of_face[member.second]) {
        reach = std::max({reach, length(chart.steps[0]), length(chart.steps[1])});
      }
      boxes.push_back(scene_.surfaces[member.second].bounds.grown(std::min(reach, kLongestReach)));
    }
    std::vector<std::vector<int>> touching = touching_boxes(boxes);
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (int& other : touching[i]) other = members[other].second;
      outlines_[members[i].second].neighbours = std::move(touching[i]);
    }
  });
}

Vec3 Placer::Outline::nearest(Vec3 point) const {
  if (edges.empty()) return centre;
  Vec3 best = point;
  double least = Box::kFar;
  for (const Edge& edge : edges) {
    const Vec3 offset = point - edge.start;
    if (dot(offset, edge.outward) <= 0) continue;
    const Vec3 foot =
        edge.start + edge.along * std::clamp(dot(offset, edge.along), 0.0, edge.length);
    if (const double distance = squared(point - foot); distance < least) {
      least = distance;
      best = foot;
    }
  }
  return best;
}

Placer::Spot Placer::place(int face, Vec3 point) const {
  const Vec3 own = outlines_[face].nearest(point);
  if (own == point) return {point, face};
  Spot best{own, face, true};
  double least = length(point - own);
  const Vec3 lift = scene_.surfaces[face].plane.normal * tolerance::kSampleLift;
  for (const int other : outlines_[face].neighbours) {
    const double limit = least + (other < best.face ? 1 : -1) * tolerance::kEquallyNear;
    const Box& bounds = scene_.surfaces[other].bounds;
    if (limit < 0 ||
        squared(max(max(bounds.low - point, point - bounds.high), {})) > limit * limit) {
      continue;
    }
    const Vec3 theirs = outlines_[other].nearest(point);
    const double distance = length(point - theirs);
    if (distance > limit) continue;
    if (squared(theirs - own) > kAdjoining * kAdjoining &&
        shadows_.opaque().blocked(Vec3f(own + lift), Vec3f(theirs + lift))) {
      continue;
    }
    best = {theirs, other, theirs != point};
    least = distance;
  }
  return best;
}

std::optional<Sample> Placer::sample_at(int face, Vec3 point) const {
  const Surface& surface = scene_.surfaces[face];
  const Outline& outline = outlines_[face];
  // In a corner that is sharper than a right angle, the lift goes into the other wall.
  for (const double retreat : {0.0, 1.0, 3.0}) {
    Vec3 base = point;
    if (retreat > 0) {
      const Vec3 inwards = outline.centre - point;
      base += normalized(inwards) * std::min(retreat, length(inwards));
    }
    const Vec3 position = base + surface.plane.normal * tolerance::kSampleLift;
    const bsp::Leaf* leaf = scene_.open_leaf(position, surface.model, outline.node);
    if (leaf == nullptr) continue;

    if ((leaf->contents & (contents::kMist | contents::kWindow)) != 0 &&
        shadows_.is_under_trim(Vec3f(position), Vec3f(surface.plane.normal))) {
      continue;
    }
    return Sample{Vec3f(position), Vec3f(smoothing_.normal_at(face, base)), face,
                  scene_.cluster_of(*leaf)};
  }
  return std::nullopt;
}

}  // namespace quatmap::qrad
