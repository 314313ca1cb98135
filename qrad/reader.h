// What the two key readers share. Keys that only one dialect has, and that cannot be mistaken, are
// read for both: real maps mix them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "qrad/effort.h"
#include "qrad/keys.h"
#include "qrad/qrad.h"
#include "qrad/rig.h"

namespace quatmap::qrad {

struct Reader {
  const Options& options;
  const Effort& effort;
  std::vector<Keys> entities;  // The world first.
  std::map<std::string, const entparse::Entity*> named;
  Rgb sky_hue = kWhite;  // Of the sky's texture.
  Rig rig;

  [[nodiscard]] Keys& world() { return entities.front(); }
  [[nodiscard]] const entparse::Entity* find(std::string_view targetname) const;

  /// The unit vector from a light to the entity that it targets.
  [[nodiscard]] std::optional<Vec3f> aim_at_target(const entparse::Entity& light) const;

  /// From `target`, `mangle` or their like; then from `angles` or `_quat`.
  [[nodiscard]] std::optional<Vec3f> aim_of(Keys& light) const;

  /// The light that the world's key names as a sun, by what it targets.
  [[nodiscard]] Keys* light_targeting(std::string_view targetname);

  /// `dirt`, switched on or off by the key `name`.
  [[nodiscard]] Dirt dirt_of(Keys& keys, const Keys::Names& name) const;

  /// The style of the light whose targetname the key `name` holds.
  [[nodiscard]] std::optional<int> style_of_switch(Keys& keys, const Keys::Names& name) const;
};

[[nodiscard]] Vec3f origin_of(const entparse::Entity& entity);
[[nodiscard]] int style_of(Keys& keys, const Keys::Names& names);

/// Of "yaw pitch", with a positive pitch upwards.
[[nodiscard]] Vec3f direction_of_mangle(Vec3f mangle);

/// Where to look for light that travels along `travel`, spread over a cone.
[[nodiscard]] std::vector<Vec3f> sun_directions(Vec3f travel, float spread_degrees, int count);

/// Where to look for a sky dome's light, above the horizon if `up` is 1 and below it if -1.
[[nodiscard]] std::vector<Vec3f> dome_directions(float up, int count);

void set_cone(Lamp& lamp, float outer_half_degrees, float inner_half_degrees);

namespace classic {
void read_world(Reader& reader);
void read_suns(Reader& reader);
void read_light(Reader& reader, Keys& light);
void read_look(Reader& reader, Keys& keys, bool is_model, Look& look);
}  // namespace classic

namespace ericw {
void read_world(Reader& reader);
void read_suns(Reader& reader);
void read_light(Reader& reader, Keys& light);
void read_look(Reader& reader, Keys& keys, Look& look);
}  // namespace ericw

}  // namespace quatmap::qrad
