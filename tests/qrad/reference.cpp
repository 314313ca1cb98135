#include "reference.h"

#include "support/random.h"

namespace quatmap::test {
namespace {

struct Hit {
  double distance = Box::kFar;
  Vec3 normal;
};

Hit first_hit(const ReferenceRoom& room, Vec3 from, Vec3 direction) {
  Hit first;
  const auto meet_sides = [&](const Box& box, double outwards) {
    for (int axis = 0; axis < 3; ++axis) {
      const double facing = direction[axis] > 0 ? -1 : 1;
      const double side = facing * outwards > 0 ? box.high[axis] : box.low[axis];
      const double distance = (side - from[axis]) / direction[axis];
      if (distance > 0 && distance < first.distance &&
          box.grown(1e-6).contains(from + direction * distance)) {
        first = {distance, unit_vector(axis) * facing};
      }
    }
  };
  meet_sides(room.space, -1);
  for (const Box& block : room.blocks) meet_sides(block, 1);
  return first;
}

/// The cosine at which light from `source` arrives; 0 in shadow.
double incidence(const ReferenceRoom& room, Vec3 point, Vec3 normal, Vec3 source) {
  const Vec3 direction = normalized(source - point);
  const bool seen = first_hit(room, point, direction).distance > length(source - point) - 0.01;
  return seen ? std::max(dot(direction, normal), 0.0) : 0;
}

}  // namespace

bool ReferenceRoom::is_open(Vec3 point) const {
  return std::ranges::none_of(blocks, [&](const Box& b) { return b.grown(0.5).contains(point); });
}

double ReferenceRoom::direct(Vec3 point, Vec3 normal, int steps) const {
  point += normal;
  double sum = 0;
  for (const Lamp& lamp : lamps) {
    sum += std::max(lamp.intensity - length(lamp.position - point), 0.0) *
           incidence(*this, point, normal, lamp.position);
  }
  const Vec3 step = panel.size() / steps;
  for (int y = 0; y < steps; ++y) {
    for (int x = 0; x < steps; ++x) {
      const Vec3 source = panel.low + step * Vec3{x + 0.5, y + 0.5, 0};
      const double distance = length(source - point);
      const double leaving = std::max(source.z - point.z, 0.0) / distance;
      sum += radiance * step.x * step.y * leaving * incidence(*this, point, normal, source) /
             (distance * distance);
    }
  }
  return sum;
}

double ReferenceRoom::bounced(Vec3 point, Vec3 normal, int rays) const {
  Random random(7);
  point += normal;
  double sum = 0;
  for (int i = 0; i < rays; ++i) {
    const Vec3 direction = normalized(normal + random.direction());  // By the cosine law.
    const Hit hit = first_hit(*this, point, direction);
    sum += direct(point + direction * hit.distance, hit.normal, 3);
  }
  return reflectivity * sum / rays;
}

}  // namespace quatmap::test
