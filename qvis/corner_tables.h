// Shuffles that clip and extend a polygon of up to eight corners without a loop.
#pragma once

#include <array>
#include <cstdint>

#include "qvis/window.h"

namespace quatmap::qvis {

/// For each lane, the lane that it takes its value from.
using Order = std::array<std::int32_t, kCorners>;

/// New corner i lies on the way from old corner from[i], which is kept, to old corner to[i].
struct CutPlan {
  Order from{}, to{};
  int count = 0;

  constexpr void add(int kept, int towards) {
    for (int i = count; i < (count == 0 ? kCorners : std::min(count + 1, kCorners)); ++i) {
      from[i] = kept;
      to[i] = towards;
    }
    ++count;
  }
};

/// Cuts off the corners whose bits are set in `lost`. A cut that would leave more than eight
/// corners is not made, which can only add sightlines.
constexpr CutPlan plan_cut(int count, unsigned lost) {
  CutPlan plan;
  for (int i = 0; i < count; ++i) {
    const int next = (i + 1) % count;
    const bool keeps_this = (lost >> i & 1) == 0;
    const bool keeps_next = (lost >> next & 1) == 0;
    if (keeps_this) plan.add(i, i);
    if (keeps_this != keeps_next) plan.add(keeps_this ? i : next, keeps_this ? next : i);
  }
  return plan.count > kCorners ? plan_cut(count, 0) : plan;
}

/// New corner i is old corner from[i] where keeps[i] is 1, and the added point elsewhere.
struct GrowthPlan {
  Eight keeps{};
  Order from{};
  int count = 0;
};

/// Replaces the edges whose bits are set in `lost` by two edges to a new point. The count is 0
/// if they are not one run, or if there is no room.
constexpr GrowthPlan plan_growth(int count, unsigned lost) {
  const auto is_lost = [&](int edge) { return (lost >> edge % count & 1) != 0; };
  int runs = 0;
  int corner = 0;
  for (int i = 0; i < count; ++i) {
    if (is_lost(i) && !is_lost(i + 1)) ++runs, corner = i + 1;
  }
  GrowthPlan plan{.count = 1};
  do {
    if (runs != 1 || plan.count == kCorners) return {};
    plan.keeps[plan.count] = 1;
    plan.from[plan.count++] = corner % count;
  } while (!is_lost(corner++));
  return plan;
}

/// A plan for each count of corners and each set of lost ones, at `1 << count | lost`.
template <class Plan>
constexpr auto plan_all(Plan (*plan)(int, unsigned)) {
  std::array<Plan, 2 << kCorners> plans{};
  for (int count = 1; count <= kCorners; ++count) {
    for (unsigned lost = 0; lost < 1U << count; ++lost) {
      plans[1U << count | lost] = plan(count, lost);
    }
  }
  return plans;
}

inline constexpr auto kCutPlans = plan_all(plan_cut);
inline constexpr auto kGrowthPlans = plan_all(plan_growth);

/// Bits of `lost` from `count` on are ignored.
constexpr unsigned plan_index(int count, unsigned lost) {
  return 1U << count | (lost & ((1U << count) - 1));
}

}  // namespace quatmap::qvis
