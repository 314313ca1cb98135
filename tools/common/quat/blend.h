// Between two poses. Each blend goes the short way round, so it may end at -to.
#pragma once

#include <optional>

#include "quat/quat.h"

namespace quatmap::quat {

/// A straight line through four dimensions, so shorter than a unit between its ends.
[[nodiscard]] Quat lerp(const Quat& from, const Quat& to, double t);

/// The same path as `slerp`, cheaper, but faster in the middle than at the ends.
[[nodiscard]] Quat nlerp(const Quat& from, const Quat& to, double t);

/// A turn at constant speed about one axis.
[[nodiscard]] Quat slerp(const Quat& from, const Quat& to, double t);

/// `nlerp` or `slerp` at t = 1/count, 2/count, ... 1, with no trigonometry after the start.
class Steps {
 public:
  enum class Blend { kNlerp, kSlerp };

  Steps(Blend blend, const Quat& from, const Quat& to, int count);

  /// Empty after the last step.
  std::optional<Quat> next();

 private:
  Quat at_, step_;
  int left_;
  Blend blend_;
};

}  // namespace quatmap::quat
