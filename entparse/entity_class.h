// What the games do with each class of entity.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "entparse/entity.h"
#include "geom/box.h"

namespace quatmap::entparse {

using GameSet = unsigned;

namespace games {
inline constexpr GameSet kBase = 1, kCtf = 2, kXatrix = 4, kRogue = 8, kRerelease = 16, kQuat = 32;
inline constexpr GameSet kAll = 63;
}  // namespace games

/// A test of an entity: it holds if the entity has any of `flags`, or sets `key` to anything but 0.
struct Condition {
  std::uint32_t flags = 0;
  std::string_view key;
  bool negated = false;

  [[nodiscard]] bool holds(const Entity& entity) const;
};

inline constexpr Condition kAlways{.negated = true};

enum class AngleUse {
  kIgnored,
  kPose,
  kDirection,  // A yaw of -1 is up and -2 is down.
  kTrigger,    // A direction, unless it is zero.
  kLightAim,   // Up to the light compiler.
};

struct AngleRule {
  AngleUse use = AngleUse::kIgnored;
  Condition unless;
  AngleUse instead = AngleUse::kIgnored;
};

namespace trait {
enum : unsigned {
  kBrush = 1U << 0,        // The game gives it a brush model, and cannot do without.
  kMerged = 1U << 1,       // The compiler moves its brushes into the world.
  kCompileOnly = 1U << 2,  // It never reaches the game.
  kTurnsModel = 1U << 3,   // Its angles turn its brushes about its origin.
  kSky = 1U << 4,          // It carries the sky keys.
  kViewerYaw = 1U << 5,    // A yaw of -3 makes it face the viewer.
  kAxialYaw = 1U << 6,     // It works only when turned by right angles.
  kExactYaw = 1U << 7,     // And only with a yaw of 0, 90, 180 or 270.
  kNeedsDirection = 1U << 8,
  kStart = 1U << 9,  // Players appear here.
  kMonster = 1U << 10,
  kItem = 1U << 11,
  kSinglePlayer = 1U << 12,  // It removes itself in deathmatch.
  kCounted = 1U << 13,       // It adds to the level's secrets or goals.
  kWaypoint = 1U << 14,      // Its `target` is the next point of a path.
  kFollowsPath = 1U << 15,   // Its `target` is the first point of a path.
  kAims = 1U << 16,          // Its `target` is a thing to point at, not to fire.
  kMarker = 1U << 17,        // It is there to be named.
  kFreed = 1U << 18,         // It gives its edict back at once, unless it is a light with a name.
  kTurret = 1U << 19,        // It needs a team and a muzzle.
  kAreaportal = 1U << 20,
  kLight = 1U << 21,
  kDoor = 1U << 22,     // It moves with its team, and can be shot open if it has health.
  kTrigger = 1U << 23,  // In the rerelease, `mins` and `maxs` can stand for its brushes.
  kOnce = 1U << 24,     // It fires its targets one time at most.
  kCounter = 1U << 25,  // It acts when it has been fired `count` times.
  kExit = 1U << 26,
  kSpawner = 1U << 27,  // Its `target` is a classname.
  kNeedsTarget = 1U << 28,
  kImports = 1U << 29,   // It brings in another map.
  kPassable = 1U << 30,  // Its brushes stop nothing, whatever their contents.
  kWall = 1U << 31,      // With no flags and no name, it stands solid all through the level.
};
}  // namespace trait

/// The spawnflags that choose a rotator's axis. With neither, it turns about Z.
struct Spin {
  enum class Kind { kNone, kEndless, kDoor };
  static constexpr std::uint32_t kStartOn = 1, kReverse = 2;

  Kind kind = Kind::kNone;
  std::uint32_t x_axis = 0, y_axis = 0;
};

struct EntityClass {
  std::string_view name;
  GameSet games = games::kAll;
  unsigned traits = 0;
  AngleRule angles;
  Condition needs_pivot;
  Condition waits;  // It does nothing until another entity fires it.
  Spin spin;
  Box hull;  // Empty where it does not matter if the entity is in a wall.

  [[nodiscard]] bool is(unsigned any_trait) const { return (traits & any_trait) != 0; }
};

/// A name may come twice, for games that treat it differently.
[[nodiscard]] std::span<const EntityClass> all_classes();

/// The class of that name, in any letter case, in one of `among`; or null.
[[nodiscard]] const EntityClass* find_class(std::string_view name, GameSet among);

[[nodiscard]] std::uint32_t spawnflags_of(const Entity& entity);

/// Whether it has brushes or, once compiled, a brush model.
[[nodiscard]] bool is_brush_entity(const Entity& entity);

/// Whether light compilers take it for a light, as they do any class that starts so.
[[nodiscard]] bool gives_light(const Entity& entity);

}  // namespace quatmap::entparse
