#pragma once

#include <optional>
#include <string>

#include "assets/textures.h"
#include "base/log.h"
#include "bsp/bsp.h"
#include "entparse/entity.h"
#include "entparse/light_dialect.h"

namespace quatmap::qrad {

enum class Quality { kDraft, kNormal, kFinal };

/// What is left unset follows the map's keys, then the dialect and the quality.
struct Options {
  std::string file;  // Names the map in messages.

  std::optional<entparse::LightDialect> dialect;  // Unset: chosen from the keys and switches.
  int ericw_lead = 0;           // Switches that only ericw-tools has, less those that it lacks.
  entparse::Entity world_keys;  // Switches that override worldspawn's keys.

  Quality quality = Quality::kNormal;
  std::optional<int> edge_samples;  // Along each side of a luxel that a shadow's edge crosses.
  std::optional<int> soften;        // Widens those luxels by so many samples on each side.
  std::optional<int> dome_rays;
  std::optional<float> patch_size;  // Of the cells that bounced light is gathered in.
  std::optional<float> gate;        // A light that adds less than this is skipped.
  bool fine_emitters = false;       // Surface lights as at the final quality.
  bool use_visibility = true;

  float surface_scale = 1;
  float entity_scale = 1;
  float sun_scale = 1;
  float smooth_degrees = 0;  // Faces that meet at less than this are shaded as a curve.

  bool classic_lightmaps = true;  // Those that stock engines read.
  bool any_lightmaps = true;
  bool light_liquids = false;
  bool light_grid = false;
  Vec3 grid_step{32, 32, 32};
  bool face_normals = false;
};

/// `bsp` with new lightmaps, whose bytes do not depend on the thread count. It needs no
/// visibility, but is quicker with it. Throws InputError.
[[nodiscard]] bsp::Bsp add_lighting(bsp::Bsp bsp, const assets::Textures& textures,
                                    const Options& options, Log& log);

}  // namespace quatmap::qrad
