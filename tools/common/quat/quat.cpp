#include "quat/quat.h"

namespace quatmap::quat {
namespace {

/// What is left of a zero after a few products of sines and cosines.
constexpr double kNoise = 1e-12;

}  // namespace

Quat log(const Quat& q) {
  const double sine = length(q.vector());
  const Vec3 axis = sine > 0 ? q.vector() / sine : Vec3{0, 0, 1};
  return Quat::of(axis * std::atan2(sine, q.w), std::log(length(q)));
}

Quat exp(const Quat& q) {
  const double angle = length(q.vector());
  return Quat::of(normalized(q.vector()) * std::sin(angle), std::cos(angle)) * std::exp(q.w);
}

Quat pow(const Quat& q, double exponent) {
  return length(q) == 0 ? Quat{0, 0, 0, std::pow(0.0, exponent)} : exp(log(q) * exponent);
}

Quat sqrt(const Quat& q) { return pow(q, 0.5); }

Quat canonical(const Quat& q) {
  Quat unit = normalized(q);
  double sign = 0;
  for (double* part : {&unit.w, &unit.x, &unit.y, &unit.z}) {
    if (std::abs(*part) < kNoise) {
      *part = 0;
      continue;
    }
    if (sign == 0) sign = std::copysign(1.0, *part);
    *part *= sign;
  }
  return unit;
}

}  // namespace quatmap::quat
