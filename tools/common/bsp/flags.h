#pragma once

#include <cstdint>

/// What fills a brush or a leaf.
namespace quatmap::contents {

inline constexpr std::uint32_t kSolid = 1U << 0;
inline constexpr std::uint32_t kWindow = 1U << 1;
inline constexpr std::uint32_t kAux = 1U << 2;
inline constexpr std::uint32_t kLava = 1U << 3;
inline constexpr std::uint32_t kSlime = 1U << 4;
inline constexpr std::uint32_t kWater = 1U << 5;
inline constexpr std::uint32_t kMist = 1U << 6;
inline constexpr std::uint32_t kProjectileClip = 1U << 14;
inline constexpr std::uint32_t kAreaportal = 1U << 15;
inline constexpr std::uint32_t kPlayerClip = 1U << 16;
inline constexpr std::uint32_t kMonsterClip = 1U << 17;
inline constexpr std::uint32_t kOrigin = 1U << 24;
inline constexpr std::uint32_t kDetail = 1U << 27;
inline constexpr std::uint32_t kTranslucent = 1U << 28;
inline constexpr std::uint32_t kLadder = 1U << 29;

inline constexpr std::uint32_t kLiquid = kLava | kSlime | kWater;
inline constexpr std::uint32_t kClip = kProjectileClip | kPlayerClip | kMonsterClip;
/// Contents whose boundary is drawn. Where they overlap, the lowest bit shows.
inline constexpr std::uint32_t kVisible = kSolid | kWindow | kAux | kLiquid | kMist;

}  // namespace quatmap::contents

/// How a face looks.
namespace quatmap::surface {

inline constexpr std::uint32_t kLight = 1U << 0;
inline constexpr std::uint32_t kSlick = 1U << 1;
inline constexpr std::uint32_t kSky = 1U << 2;
inline constexpr std::uint32_t kWarp = 1U << 3;
inline constexpr std::uint32_t kTrans33 = 1U << 4;
inline constexpr std::uint32_t kTrans66 = 1U << 5;
inline constexpr std::uint32_t kFlowing = 1U << 6;
inline constexpr std::uint32_t kNoDraw = 1U << 7;
inline constexpr std::uint32_t kHint = 1U << 8;
inline constexpr std::uint32_t kSkip = 1U << 9;
inline constexpr std::uint32_t kAlphaTest = 1U << 25;

inline constexpr std::uint32_t kTranslucent = kTrans33 | kTrans66;
/// Faces that engines draw without a lightmap.
inline constexpr std::uint32_t kUnlit = kSky | kWarp;

}  // namespace quatmap::surface
