// What the programs refuse to read. Each limit is far above any released map.
#pragma once

#include <cstddef>

namespace quatmap::limits {

inline constexpr std::size_t kFileBytes = std::size_t{512} << 20;
inline constexpr std::size_t kEntities = 1 << 17;
inline constexpr std::size_t kKeys = 1024;  // Of one entity.
inline constexpr std::size_t kBrushes = 1 << 20;
inline constexpr std::size_t kBrushSides = 512;
inline constexpr double kCoordinate = 1 << 17;
inline constexpr int kClusters = 1 << 16;
inline constexpr int kNesting = 8;  // External maps and included files.
inline constexpr int kImageSide = 8192;
inline constexpr std::size_t kArchiveEntries = 1 << 20;
inline constexpr std::size_t kLuxels = 1 << 25;
inline constexpr std::size_t kGridPoints = 1 << 25;

}  // namespace quatmap::limits
