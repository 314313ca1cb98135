// A map's lighting with the dialect taken out: what the key readers hand to the one core.
// Light is measured in lightmap bytes throughout.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "geom/vec3.h"

namespace quatmap::qrad {

using Rgb = Vec3f;

inline constexpr Rgb kWhite{1, 1, 1};
inline constexpr float kUnbounded = std::numeric_limits<float>::infinity();

/// The strength of the strongest channel, added or taken away.
[[nodiscard]] inline float peak(Rgb colour) { return max_component(abs(colour)); }

/// How a light is dimmed in corners: by `scale` * occlusion ^ `gain`.
struct Dirt {
  float scale = 0;
  float gain = 1;

  friend bool operator==(Dirt, Dirt) = default;
};

/// What every kind of light has.
struct Source {
  Rgb colour = kWhite;  // Negative for a light that darkens.
  int style = 0;
  float wrap = 0;    // Light arrives in proportion to wrap + (1 - wrap) * cosine.
  float bounce = 1;  // The share that goes on to bounce.
  Dirt dirt;
};

/// With x = `Lamp::fade` * distance + `Lamp::softening`.
enum class Falloff {
  kLinear,         // intensity - x
  kInverse,        // intensity / x
  kInverseSquare,  // intensity / x^2
};

struct Lamp : Source {
  Vec3f position;
  float intensity = 300;
  Falloff falloff = Falloff::kLinear;
  float fade = 1;
  float softening = 0;
  float reach = kUnbounded;
  float cap = kUnbounded;
  bool is_floor = false;  // It lifts what it sees to its level, rather than add to it.

  // A spot is full inside the inner cone and fades to nothing at the outer.
  Vec3f aim;
  float outer_cosine = -2;
  float inner_cosine = -2;
};

/// Light from beyond the sky faces, shared among `directions`, which point at it.
struct Sun : Source {
  std::vector<Vec3f> directions;
  float gain = 1;  // Above 1, a glimpse of the sun gives all of its light.
};

/// How a face shines: colour * area * leaving * arriving / max(distance, `nearest`)^2, where each
/// of `leaving` and `arriving` is a wrapped cosine.
struct Emission : Source {
  float leaving_wrap = 0;
  float nearest = 0;
  Rgb glow;  // On the face itself.
};

enum class Shadow { kNone, kAll, kOnItself, kOnWorld };

/// The keys of the entity or group that a face belongs to.
struct Look {
  Rgb floor;
  std::vector<std::string> floor_exempt;  // Textures.
  float ceiling = 255;
  float saturation = 1;
  Shadow shadow = Shadow::kAll;
  std::optional<float> opacity;
  bool takes_light = true;
  bool takes_dirt = true;
  bool reflects = true;

  float smooth_degrees = 0;
  float concave_degrees = 0;
  int smooth_group = 0;
  float luxel_size = 0;  // In DECOUPLED_LM; 0 for none.

  std::optional<Rgb> emission_colour;
  std::optional<float> emission_value;  // In place of the faces' own.
  std::optional<bool> emission_wraps;
  int emission_style = 0;
  float emission_scale = 1;
  float glow_scale = 1;
  bool emits = true;
};

/// A light entity that makes each face of a texture shine.
struct TextureLight {
  std::string texture;
  std::optional<Rgb> colour;
  float value = 0;
  int style = 0;
};

struct Bounce {
  int count = 0;
  float scale = 1;
  float tint = 1;     // 0 reflects grey, 1 the texture's colour.
  float nearest = 0;  // Surfaces nearer than this give less.
  bool styled = false;
  Dirt dirt;
};

struct Occlusion {
  float depth = 128;
  float cone_degrees = 88;
};

/// From gathered light to bytes.
struct Grade {
  Rgb ambient;
  float scale = 1;
  float gamma = 1;
  bool classic = false;
  bool additive_floor = false;
  Dirt floor_dirt;
};

struct Rig {
  bool classic = true;  // qrad3's reflectivity and emitters, and no light is filtered.
  std::vector<Lamp> lamps;
  std::vector<Sun> suns;
  std::vector<TextureLight> texture_lights;
  float surface_scale = 1;
  float sky_scale = 1;
  std::optional<Rgb> sky_colour;
  Dirt dirt;  // For sources that do not choose their own.
  Occlusion occlusion;
  Bounce bounce;
  Grade grade;

  std::vector<Look> looks;        // One for each model, then one for each group.
  std::vector<int> look_of_face;  // In `looks`.
};

}  // namespace quatmap::qrad
