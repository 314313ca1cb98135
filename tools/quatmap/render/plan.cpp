#include "quatmap/render/plan.h"

#include "base/limits.h"
#include "base/text.h"
#include "entparse/entity_class.h"
#include "entparse/level.h"
#include "entparse/rotator.h"
#include "quat/rotation.h"
#include "quatmap/render/pen.h"

namespace quatmap::render {
namespace {

using entparse::Entity;

constexpr Colour kWallColour{225, 228, 235};
constexpr Colour kStartColour{90, 255, 120};
constexpr Colour kLightColour{255, 225, 90};
constexpr Colour kEntityColour{90, 200, 255};
constexpr Colour kRotatorColour{255, 110, 255};
constexpr Colour kLeakColour{255, 40, 40};
constexpr double kArrowPixels = 20;
constexpr int kArcSteps = 48;

bool meets_solid(const bsp::Bsp& bsp, int child, Vec3 from, Vec3 to) {
  if (child < 0) return (bsp.leaves[-1 - child].contents & contents::kSolid) != 0;
  const bsp::Node& node = bsp.nodes[child];
  const Plane plane = bsp.planes[node.plane].plane();
  const double start = plane.distance(from);
  const double end = plane.distance(to);
  const int side = start < 0 ? 1 : 0;
  if ((end < 0) == (start < 0)) return meets_solid(bsp, node.children[side], from, to);
  const Vec3 middle = from + (to - from) * (start / (start - end));
  return meets_solid(bsp, node.children[side], from, middle) ||
         meets_solid(bsp, node.children[1 - side], middle, to);
}

/// A map that leaks keeps its outer faces, and its roofs would hide everything.
bool is_outside(const bsp::Bsp& bsp, const Surface& surface) {
  const Vec3 start = centre(surface.polygon) + surface.plane.normal;
  return !meets_solid(bsp, bsp.models[0].head, start, start + Vec3{0, 0, limits::kCoordinate});
}

Camera camera_over(Box bounds, const PlanOptions& options) {
  constexpr double kFill = 0.94;
  bounds.add(Box::around(options.leak));
  bounds = (bounds.empty() ? Box{{}, {}} : bounds).grown(16);
  return {
      .eye = {bounds.centre().x, bounds.centre().y, bounds.high.z},
      .forward = {0, 0, -1},
      .right = {1, 0, 0},
      .up = {0, 1, 0},
      .width = options.width,
      .height = options.height,
      .scale = kFill * std::min(options.width / bounds.size().x, options.height / bounds.size().y),
      .parallel = true};
}

void draw_walls(const Scene& scene, const Pen& pen) {
  for (const Surface& surface : scene.surfaces) {
    if (std::abs(surface.plane.normal.z) > 0.01 || surface.polygon.empty()) continue;
    const Vec3 along = cross(surface.plane.normal, pen.camera.forward);
    const auto [from, to] =
        std::ranges::minmax(surface.polygon, {}, [&](Vec3 point) { return dot(point, along); });
    pen.line(from, to);
  }
}

struct Rotator {
  Quat pose;  // Before it has turned.
  Vec3 axis;
  double sweep = 0;  // Degrees.
};

std::optional<Rotator> rotator_of(const Entity& entity, const entparse::Conventions& conventions) {
  using Kind = entparse::Spin::Kind;
  const entparse::EntityClass* kind = conventions.game.find_class(entity.classname());
  if (kind == nullptr || kind->spin.kind == Kind::kNone) return std::nullopt;
  const Vec3 angles = entparse::orientation_of(entity, conventions).angles.value_or(Vec3{});
  const entparse::RotatorKeys keys =
      entparse::rotator_keys(entity, *kind, angles, conventions.game);
  const int distance = entity.integer("distance").value_or(0);
  const int sweep = kind->spin.kind == Kind::kEndless ? 360 : distance == 0 ? 90 : distance;
  return Rotator{quat::from_euler(keys.angles), keys.axis(), std::min(std::fabs(sweep), 360.0)};
}

/// The pivot, the axis, and the arc that the model's far end sweeps.
void draw_rotator(const Entity& entity, const Rotator& rotator, const Box& bounds, const Pen& pen) {
  const Vec3 pivot = entity.vector("origin").value_or(Vec3{});
  Vec3 arm;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double end : {bounds.low[axis], bounds.high[axis]}) {
      Vec3 reach = quat::rotate(rotator.pose, unit_vector(axis) * end);
      reach -= rotator.axis * dot(reach, rotator.axis);
      if (length(reach) > length(arm)) arm = reach;
    }
  }
  std::vector<Vec3> arc;
  for (int step = 0; step <= kArcSteps; ++step) {
    const Quat turn = quat::from_axis_angle({rotator.sweep * step / kArcSteps, rotator.axis});
    arc.push_back(pivot + quat::rotate(turn, arm));
  }
  pen.path(arc);
  pen.head(arc.back(), arc.back() - arc[kArcSteps - 1]);
  pen.line(pivot, arc.front());
  const Vec3 shaft = rotator.axis * (kArrowPixels / pen.camera.scale);
  pen.line(pivot - shaft, pivot + shaft);
  pen.point(pivot);
}

Colour colour_for(const Entity& entity) {
  if (starts_ignoring_case(entity.classname(), "info_player")) return kStartColour;
  return entparse::gives_light(entity) ? kLightColour : kEntityColour;
}

void draw_entity(const Level& level, const Entity& entity, double ceiling, const Pen& canvas) {
  const auto model = entparse::model_in(level.bsp, entity);
  if (!model && !entity.has("origin")) return;
  const Box bounds = model ? level.bsp.models[*model].bounds.box() : Box{{}, {}};
  const Vec3 at = entity.vector("origin").value_or(Vec3{}) + bounds.centre();
  if (at.z > ceiling) return;
  Pen pen = canvas;
  if (const auto rotator = rotator_of(entity, level.conventions); rotator && model) {
    pen.colour = kRotatorColour;
    return draw_rotator(entity, *rotator, bounds, pen);
  }
  pen.colour = colour_for(entity);
  pen.point(at);
  if (const auto rotation = entparse::orientation_of(entity, level.conventions).rotation()) {
    const Vec3 arrow = quat::forward(*rotation) * (kArrowPixels / pen.camera.scale);
    pen.line(at, at + arrow);
    pen.head(at + arrow, arrow);
  }
}

}  // namespace

assets::Image draw_plan(const Level& level, Scene scene, const Look& look,
                        const PlanOptions& options) {
  const double ceiling = options.below.value_or(Box::kFar);
  Box bounds;
  for (Surface& surface : scene.surfaces) {
    keep_back(surface.polygon, {{0, 0, 1}, ceiling});
    if ((surface.flags & surface::kSky) != 0 || is_outside(level.bsp, surface)) {
      surface.polygon.clear();
    }
    bounds.add(Box::around(surface.polygon));
  }
  const Camera camera = camera_over(bounds, options);
  assets::Image image = draw(scene, camera, look);
  draw_walls(scene, {image, camera, kWallColour, 1, 0.25F});
  for (const Entity& entity : level.document.entities) {
    draw_entity(level, entity, ceiling, {image, camera});
  }
  Pen{image, camera, kLeakColour, 3}.path(options.leak);
  return image;
}

}  // namespace quatmap::render
