#pragma once

#include <random>

#include "geom/box.h"

namespace quatmap::test {

/// Seeded values for property tests.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  int below(int count) { return std::uniform_int_distribution(0, count - 1)(engine_); }
  double bell() { return std::normal_distribution()(engine_); }
  Vec3 direction() { return normalized(Vec3{bell(), bell(), bell()}); }
  Vec3 point_in(const Box& box) {
    return {between(box.low.x, box.high.x), between(box.low.y, box.high.y),
            between(box.low.z, box.high.z)};
  }

 private:
  std::mt19937 engine_;
};

}  // namespace quatmap::test
