// Which engines take a BSP.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bsp/bsp.h"

namespace quatmap::bsp {

inline constexpr std::array<std::string_view, 3> kEngines{"vanilla", "Yamagi", "q2pro"};
inline constexpr std::size_t kNoLimit = SIZE_MAX;

struct Limit {
  std::string_view what;
  std::size_t used = 0;
  std::array<std::size_t, kEngines.size()> most{};
  std::string_view effect;  // Of passing it, where the map loads all the same.
};

struct Verdict {
  std::string_view engine;
  std::vector<std::string> obstacles;  // Each one stops the map from loading.
  std::vector<std::string> cautions;

  [[nodiscard]] bool loads() const { return obstacles.empty(); }
};

[[nodiscard]] std::vector<Limit> engine_limits(const Bsp& bsp);

/// One for each of `kEngines`, by their limits and the rules of their loaders.
[[nodiscard]] std::vector<Verdict> engine_verdicts(const Bsp& bsp);

/// One line, such as "Loads in q2pro; not in vanilla or Yamagi (texinfos: 9000, limit 8192)".
[[nodiscard]] std::string engine_summary(const Bsp& bsp);

}  // namespace quatmap::bsp
