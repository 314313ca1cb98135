#include "quat/blend.h"

namespace quatmap::quat {
namespace {

Quat nearer(const Quat& to, const Quat& from) { return dot(from, to) < 0 ? -to : to; }

}  // namespace

Quat lerp(const Quat& from, const Quat& to, double t) {
  return from + (nearer(to, from) - from) * t;
}

Quat nlerp(const Quat& from, const Quat& to, double t) { return normalized(lerp(from, to, t)); }

Quat slerp(const Quat& from, const Quat& to, double t) {
  return pow(nearer(to, from) / from, t) * from;
}

Steps::Steps(Blend blend, const Quat& from, const Quat& to, int count)
    : at_(from), left_(std::max(count, 0)), blend_(blend) {
  const double share = 1.0 / std::max(count, 1);
  step_ = blend == Blend::kSlerp ? slerp(from, to, share) / from : lerp(from, to, share) - from;
}

std::optional<Quat> Steps::next() {
  if (left_ == 0) return std::nullopt;
  --left_;
  at_ = blend_ == Blend::kSlerp ? step_ * at_ : step_ + at_;
  return normalized(at_);
}

}  // namespace quatmap::quat
