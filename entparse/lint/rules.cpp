#include "entparse/lint/rules.h"

#include <algorithm>

namespace quatmap::entparse {
namespace {

using enum Severity;

// docs/lint.md has the same texts; a test holds them together.
constexpr Rule kRules[] = {
    {"origin-missing", kError,
     "A class that turns has neither an origin brush nor an `origin` key, so it swings about the "
     "map's 0 0 0.",
     Stops::kCompile},
    {"origin-multiple", kError,
     "An entity has origin brushes with different centres. Compilers "
     "disagree on which one counts.",
     Stops::kCompile},
    {"origin-misplaced", kError,
     "An origin brush is in worldspawn, a group, a detail entity or an areaportal, none of which "
     "can move. It usually belongs to a rotator next to it.",
     Stops::kCompile},
    {"origin-only", kError, "An entity has no brush but its origin brush, so it has no model.",
     Stops::kCompile},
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
     Stops::kCompile},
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

    {"syntax", kError, "The file cannot be read, so nothing else in it is checked."},
    {"brush-degenerate", kWarning,
     "A face's points lie on one line, or a brush encloses nothing. It is left out."},
    {"token-too-long", kWarning,
     "A key or value has 128 bytes or more, which overruns a buffer in the original game and in "
     "old mods. The rerelease cuts it at 511."},
    {"brace-in-text", kError,
     "A key or value starts with `}`. Games take that for the end of the entity, quoted or not, "
     "and stop. qbsp puts a space before it.",
     Stops::kGame},
    {"quote-in-text", kWarning,
     "A value holds a quote, which no game can read. qbsp writes an apostrophe."},
    {"backslash-in-text", kWarning,
     "The game makes a new line of `\\n`, and after any other backslash drops a character. Paths "
     "need forward slashes."},
    {"key-duplicate", kWarning,
     "A key is set twice. The last wins here and in the game, but id's compiler reverses their "
     "order."},
    {"key-spaces", kWarning,
     "A key starts or ends with a space, so the game does not know it. qbsp trims it."},
    {"number-malformed", kWarning,
     "A number or vector holds something else, has the wrong count of parts, or has a fraction "
     "where the game reads a whole number."},

    {"worldspawn-misplaced", kError, "The first entity is not worldspawn, or a later one is.",
     Stops::kGame},
    {"class-missing", kWarning, "An entity has no `classname`, so it does not spawn."},
    {"class-unknown", kWarning,
     "The chosen game has no such class. A likely misspelling gets its own finding; all the others "
     "share one. `--defs` adds a mod's classes."},
    {"key-unknown", kWarning,
     "The chosen game has no such key, and complains of it at each load. A likely misspelling gets "
     "its own finding; all the others share one. Keys that start with `_` are never reported."},
    {"brushes-missing", kError, "A class that needs a brush model has none, which stops the game.",
     Stops::kGame},
    {"brushes-unused", kWarning, "A point entity has brushes, which the game never draws."},

    {"target-missing", kWarning,
     "A `target`, `killtarget` or the like names no entity; or a teleporter, button or trigger is "
     "there on a skill that leaves out what it acts on."},
    {"trigger-never-fires", kWarning,
     "An entity does nothing until it is fired, and nothing can fire it. Doors, exits and counters "
     "are checked for each skill. A door with a `message` is taken to be locked on purpose."},
    {"monster-unreachable", kWarning,
     "A monster waits for a trigger that cannot fire on some skill, so the kill count cannot be "
     "reached."},
    {"secret-unreachable", kWarning,
     "A target_secret or target_goal cannot be fired on some skill, so the total cannot be "
     "reached."},
    {"path-broken", kWarning,
     "A train has no first corner, or a corner's next one is missing on some skill or in some "
     "mode."},
    {"team-broken", kWarning,
     "A brush entity is alone in its `team`, or a door has a `targetname` while the first of its "
     "team, which alone obeys, has none."},

    {"start-missing", kWarning, "The map has no start point."},
    {"stuck-in-solid", kWarning,
     "The box of a start point, monster or item overlaps a wall. The finding gives the "
     "shortest move that it found to free it. In the rerelease, which frees boxes itself, only a "
     "buried origin counts."},

    {"limit-edicts", kError,
     "More entities stay in the game than it has edicts for, counting one player and the corpses."},
    {"limit-models", kError,
     "There are more brush models than model slots. Monsters, items and weapons need slots too."},
    {"limit-areaportals", kError, "There are more areaportals than the engine loads."},
    {"limit-entity-text", kError, "The entity lump is larger than the engine loads."},
    {"model-reference", kError, "A `model` key names a brush model that the map does not have.",
     Stops::kGame},
};

}  // namespace

std::span<const Rule> all_rules() { return kRules; }

const Rule* find_rule(std::string_view id) {
  const Rule* rule = std::ranges::find(kRules, id, &Rule::id);
  return rule == std::end(kRules) ? nullptr : rule;
}

}  // namespace quatmap::entparse
