// Every geometric tolerance, with its reason. Distances are in map units.
#pragma once

namespace quatmap::tolerance {

// Shared

/// The sine below which two directions are one: far above the rounding of doubles.
inline constexpr double kParallel = 1e-9;

/// A point this near a plane lies on it. Doubles hold 1e-10 at the edge of the world; the rest
/// absorbs editors that save six decimals.
inline constexpr double kOnPlane = 1e-4;

/// A normal that leans less than this is axial: the plane moves under 0.01 in 8,192 units.
inline constexpr double kAxialTilt = 1e-6;

/// An axial plane this near a whole number was meant to be on it; editors drift by as much.
inline constexpr double kGridSnap = 0.01;

/// A brush is open if its faces' areas fail to cancel by this share: more than a lost sliver.
inline constexpr double kOpenFraction = 1e-3;

// qbsp

// qvis

// qrad

}  // namespace quatmap::tolerance
