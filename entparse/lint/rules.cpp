#include "entparse/lint/rules.h"

#include <algorithm>

namespace quatmap::entparse {
namespace {

using enum Severity;

constexpr bool kStops = true;

// docs/lint.md has the same texts; a test holds them together.
constexpr Rule kRules[] = {
    {"origin-missing", kError,
     "A class that turns has neither an origin brush nor an `origin` key, so it swings about the "
     "map's 0 0 0.",
     kStops},
    {"origin-multiple", kError,
     "An entity has origin brushes with different centres. Compilers "
     "disagree on which one counts.",
     kStops},
    {"origin-misplaced", kError,
     "An origin brush is in worldspawn, a group, a detail entity or an areaportal, none of which "
     "can move. It usually belongs to a rotator next to it.",
     kStops},
    {"origin-only", kError, "An entity has no brush but its origin brush, so it has no model.",
     kStops},
    {"origin-conflict", kWarning,
     "The `origin` key disagrees with the origin brush. The brush wins here, and the key in some "
     "other compilers."},
    {"origin-mixed", kWarning,
     "A brush is an origin brush on some faces only, or has the origin texture without origin "
     "contents, which other compilers take for a wall."},
    {"origin-far", kWarning,
     "A rotator's pivot is far from its brushes or outside the world. The server then bounds it "
     "by a huge box."},
    {"origin-ignored", kWarning,
     "An entity whose brushes join the world has an `origin` key. It means nothing here, while "
     "other compilers shift the brushes or report a leak."},
    {"rotator-stray-angles", kWarning,
     "A brush entity that keeps its angles has no pivot, so the game turns it about the map's "
     "0 0 0. Editors add the key when they rotate the brushes."},
    {"rotator-off-grid", kWarning,
     "A rotator's origin brush has a fractional centre. id's compiler and q2tools-220 round it, "
     "and the model wobbles."},
    {"rotator-link-box", kWarning,
     "A turned model is bounded by a cube that reaches its largest coordinate, not its farthest "
     "corner. Players pass through corners that stick out by more than half their own width."},
    {"rotator-axis-flags", kWarning,
     "Both axis flags are set, or the other rotating class's axis flag is set on a model whose "
     "shape suggests that axis. X and Y are 4 and 8 on func_rotating, and 64 and 128 on "
     "func_door_rotating."},
    {"rotator-distance", kWarning,
     "A rotating door has no `distance`, so it turns by 90 with a complaint; or a fractional one, "
     "which is cut to whole degrees."},
    {"rotator-angle-ignored", kWarning,
     "A rotating door has an angle, which the game clears. Its flags choose the axis and the way."},
    {"rotator-never-moves", kWarning, "A func_rotating has neither START_ON nor a `targetname`."},
    {"rotator-ramp-ignored", kWarning,
     "A rotator has `accel`, `decel` or a ramp flag that the chosen game does not read."},
    {"rotator-ramp-unsafe", kWarning,
     "With the usual mod code, `accel` without `decel` kills the server if the rotator is stopped "
     "while it speeds up, and `decel` without `accel`, or with a negative `speed`, never stops it. "
     "In rogue and the rerelease a negative value never starts it or never stops it."},
    {"rotator-ramp-steep", kWarning,
     "One frame of `accel` or `decel` is more than the whole speed: over 10 times `speed` in the "
     "game quat. There is no ramp, and the usual mod code overshoots."},
    {"rotator-turret", kWarning,
     "A turret_breach has no `team` or no muzzle for its `target`, which crashes the game; or a "
     "base that turns about another point."},

    {"orientation-invalid", kError,
     "`_quat`, `_skyquat` or a four-part `skyaxis` is zero, not finite, or not four numbers.",
     kStops},
    {"orientation-malformed", kWarning,
     "The game misreads an angle key: it holds words or the wrong count of numbers, or is a "
     "`mangle` on a class that takes `angles`."},
    {"orientation-stale", kWarning,
     "`_quat` or `_skyquat` disagrees with the older keys, as happens when an editor turns the "
     "entity. The older keys win."},
    {"orientation-conflict", kWarning,
     "`angle` and `angles` disagree. Editors show `angles`, while the game obeys whichever the "
     "compiler puts last."},
    {"orientation-not-vertical", kWarning,
     "An angle of -1 or -2 is on a class for which it is only a yaw, though editors draw it "
     "pointing up or down."},
    {"orientation-roll", kNote,
     "A model has a roll, which some renderers draw one way and some the other."},
    {"direction-missing", kWarning,
     "A trigger_push has no direction, so it stops players dead. East is `angle` 360, not 0."},
    {"secret-door-angle", kWarning,
     "A secret door is not turned by right angles, so it travels the wrong distance. A "
     "func_door_secret2 needs a yaw of exactly 0, 90, 180 or 270."},
    {"sky-no-axis", kWarning,
     "`skyrotate` is set with no `skyaxis`, or a zero one. Some renderers then turn the sky inside "
     "out."},
};

}  // namespace

std::span<const Rule> all_rules() { return kRules; }

const Rule* find_rule(std::string_view id) {
  const Rule* rule = std::ranges::find(kRules, id, &Rule::id);
  return rule == std::end(kRules) ? nullptr : rule;
}

}  // namespace quatmap::entparse
