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

// qbsp forgives noise when it reads planes and when it writes vertices, and nowhere between.

/// Faces that stay this near one plane share it, which closes the gaps that rounding leaves.
inline constexpr double kPlaneWeld = 0.01;

/// How far such faces' normals may differ. It only narrows the search.
inline constexpr double kNormalWeld = 2e-3;

/// On a plane, while cutting space. As small as doubles allow, so that cuts agree with each other.
inline constexpr double kExact = 1e-7;

/// A narrower gap does not leak, nor join two areas. id's compiler forgives as much.
inline constexpr double kHairline = 0.2;

/// Corners this near each other become one vertex. Floats hold 0.004 at 32,768.
inline constexpr double kVertexWeld = 0.04;

/// A vertex this near an edge is put into it. Under kVertexWeld, so that it is near only one end.
inline constexpr double kOnEdge = 0.025;

/// Texels kept clear of a lightmap's limit, where rounding or a nudge could carry a face over.
inline constexpr double kTexelMargin = 0.25;

/// A texture axis pair that spans less area than this, for unit axes, smears the texture.
inline constexpr double kTextureSpan = 1e-4;

// qvis

/// A sightline counts if it clears portal edges by this much. Lines that only graze edges are
/// common on a grid, and would join rooms that cannot see each other.
inline constexpr float kSightMargin = 0.01F;

/// A corner this near a portal's plane is on it: a few roundings of a float at 4,096.
inline constexpr float kFlatDepth = 0.004F;

/// A corner this near the line between its neighbours is no corner: well under the sight margin.
inline constexpr double kStraight = 0.002;

/// A separating plane steeper than this to its portal's normal is rounding noise, and is not used.
inline constexpr float kSteepestSlope = 1000;

/// Portals under 6 degrees apart face the same way, and may have a very thin cluster between them.
inline constexpr float kAlikeCosine = 0.995F;

/// A portal further than this outside its clusters is from another compile. Other compilers clip
/// portals to within 0.1.
inline constexpr double kPortalOffCell = 0.5;

/// A stored normal whose length is further than this from 1 is damaged, not rounded.
inline constexpr float kUnitLength = 0.01F;

// qrad

/// Light is sampled this far above a face, as qrad3 does: a lower gap counts as closed.
inline constexpr double kSampleLift = 1;

/// And this far inside its edges, so that no ray runs in the plane of the next wall.
inline constexpr double kSampleInset = 0.25;

/// Rays end this far short of a light or a glowing face: more than floats lose at 32,768 units.
inline constexpr double kRayMargin = 0.0625;

/// Two faces are equally near a luxel if they differ by less: above the rounding of their corners.
inline constexpr double kEquallyNear = 0.02;

/// A corner this near the line between its neighbours only mends a T-junction. Dropping it opens
/// no crack that is wider than the rounding of floats.
inline constexpr double kStraightCorner = 0.002;

}  // namespace quatmap::tolerance
