#include "qrad/scene.h"

#include <numeric>

#include "base/limits.h"
#include "base/parallel.h"
#include "bsp/queries.h"
#include "entparse/level.h"
#include "entparse/rotator.h"
#include "qrad/reader.h"

namespace quatmap::qrad {
namespace {

Pose pose_of(const entparse::Entity& entity, const bsp::Model& model) {
  Pose pose{entparse::starting_turn(entity), Vec3(origin_of(entity))};
  const std::optional<Vec3> corner = entity.vector("_lightorigin");
  if (corner && max_component(abs(*corner)) < limits::kCoordinate) {
    pose.origin = *corner - Vec3(model.bounds.low);
  }
  return pose;
}

void drop_straight_corners(Polygon& polygon) {
  for (std::size_t i = 0; i < polygon.size() && polygon.size() > 3;) {
    const Vec3 before = polygon[(i + polygon.size() - 1) % polygon.size()];
    const Vec3 chord = polygon[(i + 1) % polygon.size()] - before;
    if (length(cross(polygon[i] - before, chord)) <= tolerance::kStraightCorner * length(chord)) {
      polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
}

/// The children of `node` that `box` reaches into.
Side side_of(const Box& box, const bsp::Bsp& bsp, const bsp::Node& node) {
  const Plane plane = bsp.planes[node.plane].plane();
  const double middle = plane.distance(box.centre());
  const double reach = dot(abs(plane.normal), box.size()) / 2 + tolerance::kOnPlane;
  return middle > reach ? Side::kFront : middle < -reach ? Side::kBack : Side::kAcross;
}

/// Stops at the first leaf of the world that passes `test`.
template <class Test>
bool any_leaf_touching(const bsp::Bsp& bsp, const Box& box, const Test& test) {
  std::vector<int> pending{bsp.models[0].head};
  while (!pending.empty()) {
    const int child = pending.back();
    pending.pop_back();
    if (child < 0) {
      if (test(bsp.leaves[-1 - child])) return true;
      continue;
    }
    const Side side = side_of(box, bsp, bsp.nodes[child]);
    if (side != Side::kBack) pending.push_back(bsp.nodes[child].children[0]);
    if (side != Side::kFront) pending.push_back(bsp.nodes[child].children[1]);
  }
  return false;
}

bool is_solid(const bsp::Leaf& leaf) { return (leaf.contents & contents::kSolid) != 0; }

}  // namespace

Scene::Scene(const bsp::Bsp& bsp, const entparse::Document& entities, const Rig& rig,
             const Materials& materials, bsp::BitMatrix pvs)
    : bsp(bsp),
      rig(rig),
      pvs(std::move(pvs)),
      poses(bsp.models.size()),
      surfaces(bsp.faces.size()) {
  for (const entparse::Entity& entity : entities.entities) {
    if (const auto model = entparse::model_in(bsp, entity)) {
      poses[*model] = pose_of(entity, bsp.models[*model]);
    }
  }
  for (int model = 1; model < std::ssize(bsp.models); ++model) {
    const bsp::Run faces = bsp.models[model].faces;
    for (int i = 0; i < faces.count; ++i) surfaces[faces.first + i].model = model;
  }
  parallel_for(surfaces.size(), [&](std::size_t i) {
    const bsp::Face& face = bsp.faces[i];
    Surface& surface = surfaces[i];
    const Pose& pose = poses[surface.model];
    surface.polygon = bsp::polygon_of(bsp, face);
    drop_straight_corners(surface.polygon);
    for (Vec3& corner : surface.polygon) corner = pose.to_world(corner);
    const Plane plane = bsp::plane_of(bsp, face);
    surface.plane = Plane{pose.direction_to_world(plane.normal), plane.dist}.moved(pose.origin);
    surface.bounds = Box::around(surface.polygon);
    surface.flags = bsp.texinfos[face.texinfo].flags;
    surface.look = &rig.looks[rig.look_of_face[i]];
    surface.material = &materials.of(face);
  });
  for (int model = 1; model < std::ssize(bsp.models); ++model) {
    if (rig.looks[model].shadow != Shadow::kAll) continue;
    Box bounds;
    for (const Surface& surface : bsp.models[model].faces.in(surfaces)) bounds.add(surface.bounds);
    casting_models_.emplace_back(model, bounds);
  }
}

int Scene::node_around(const Box& box) const {
  int child = bsp.models[0].head;
  while (child >= 0) {
    const Side side = side_of(box, bsp, bsp.nodes[child]);
    if (side == Side::kAcross) break;
    child = bsp.nodes[child].children[side == Side::kFront ? 0 : 1];
  }
  return child;
}

const bsp::Leaf* Scene::open_leaf(Vec3 point, int model, int node) const {
  const bsp::Leaf& leaf = bsp.leaves[bsp::leaf_below(bsp, node, point)];
  if (is_solid(leaf)) return nullptr;
  for (const auto& [other, bounds] : casting_models_) {
    if (other != model && bounds.contains(point) &&
        is_solid(bsp.leaves[bsp::leaf_at(bsp, poses[other].to_model(point), other)])) {
      return nullptr;
    }
  }
  return &leaf;
}

void Scene::add_onlookers(std::span<const Vec3> polygon, Vec3 normal, ClusterSet& clusters) const {
  if (pvs.size() == 0) return;
  clusters.resize(pvs.row(0).size());
  const Box box = Box::around(polygon).moved(normal * tolerance::kRayMargin);
  any_leaf_touching(bsp, box, [&](const bsp::Leaf& leaf) {
    if (const std::size_t cluster = leaf.cluster; cluster < pvs.size()) {
      std::ranges::transform(clusters, pvs.row(cluster), clusters.begin(), std::bit_or());
    }
    return false;
  });
}

bool Scene::touches_open_space(const Box& box) const {
  return any_leaf_touching(bsp, box, std::not_fn(is_solid));
}

std::vector<std::vector<int>> touching_boxes(std::span<const Box> boxes) {
  Box all;
  for (const Box& box : boxes) all.add(box);
  const int axis = major_axis(all.size());
  std::vector<int> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) { return boxes[i].low[axis]; });
  std::vector<std::vector<int>> touching(boxes.size());
  for (auto a = order.begin(); a != order.end(); ++a) {
    for (auto b = a + 1; b != order.end() && boxes[*b].low[axis] <= boxes[*a].high[axis]; ++b) {
      if (!boxes[*a].touches(boxes[*b])) continue;
      touching[*a].push_back(*b);
      touching[*b].push_back(*a);
    }
  }
  for (std::vector<int>& others : touching) std::ranges::sort(others);
  return touching;
}

}  // namespace quatmap::qrad
