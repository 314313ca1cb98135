// Shuffles that clip and tidy a polygon of up to eight corners without a branch.
#pragma once

#include <array>
#include <cstdint>

#include "qvis/window.h"

namespace quatmap::qvis {

/// New corner i lies on the way from old corner from[i], which is kept, to old corner to[i].
struct CornerPlan {
  std::array<std::int32_t, kSides> from{}, to{};
  int count = 0;

  constexpr void add(int kept, int towards) {
    for (int i = count++; i < kSides; ++i) {
      from[i] = kept;
      to[i] = towards;
    }
  }
};

/// Keeps the corners whose bits are set in `kept`.
constexpr CornerPlan plan_selection(unsigned kept) {
  CornerPlan plan;
  for (int i = 0; i < kSides; ++i) {
    if ((kept >> i & 1) != 0) plan.add(i, i);
  }
  if (plan.count == 0) plan.add(0, 0);
  return plan;
}

/// Cuts off the corners whose bits are set in `lost`. A cut that would leave more than eight
/// corners is not made, which can only add sightlines.
constexpr CornerPlan plan_cut(int count, unsigned lost) {
  CornerPlan plan;
  for (int i = 0; i < count; ++i) {
    const int next = (i + 1) % count;
    const bool keeps_this = (lost >> i & 1) == 0;
    const bool keeps_next = (lost >> next & 1) == 0;
    if (keeps_this) plan.add(i, i);
    if (keeps_this != keeps_next) plan.add(keeps_this ? i : next, keeps_this ? next : i);
  }
  return plan.count > kSides ? plan_selection((1U << count) - 1) : plan;
}

inline constexpr auto kSelections = [] {
  std::array<CornerPlan, 1 << kSides> plans;
  for (unsigned kept = 0; kept < plans.size(); ++kept) plans[kept] = plan_selection(kept);
  return plans;
}();

/// Indexed by `1 << count | lost`.
inline constexpr auto kCuts = [] {
  std::array<CornerPlan, 2 << kSides> plans;
  for (int count = 1; count <= kSides; ++count) {
    for (unsigned lost = 0; lost < 1U << count; ++lost) {
      plans[1U << count | lost] = plan_cut(count, lost);
    }
  }
  return plans;
}();

}  // namespace quatmap::qvis
