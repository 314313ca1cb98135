#include "entparse/light_dialect.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "entparse/entity_class.h"

namespace quatmap::entparse {
namespace {

constexpr std::string_view kClassicKeys =
    "_ambient _angfade _angwait _cap _distance _fade _focus _lightmin _mangle _minlighta "
    "_sky_ambient _spotangle _spotpoint _spotvector _sun_ambient _sun_diffade _sun_diffuse "
    "_sun_difwait _sun_target _sun_vector _wait _diffuse _lighttag _lightswitch _lightorigin "
    "_sun2_light";

constexpr std::string_view kEricwKeys =
    "_anglescale _bouncecolorscale _bouncescale _deviance _dirt _dirtdepth _dirtgain _dirtscale "
    "_dist _gamma _maxlight _minlight_color _minlight_dirt _minlight_mottle _minlightmottle _phong "
    "_phong_angle _range _shadowself _softangle _sunlight _sunlight2 _sunlight3 _sunlight_color "
    "_sunlight_mangle _surface _surflightscale _surflightskyscale _world_units_per_luxel "
    "_sunlight_penumbra _sun2 _light_alpha _shadowworldonly _switchableshadow _surflight_color "
    "_surflight_style _surflight_atten _surflight_rescale _surflight_minlight_scale _bouncestyled";

constexpr std::string_view kEricwLightKeys = "delay mangle";

// The rerelease's shadow lights have it, and that game's compiler is ericw-tools.
constexpr std::string_view kRereleaseKey = "shadowlightradius";

constexpr double kLastFormula = 2;

}  // namespace

LightDialect detect_light_dialect(std::span<const Entity> entities, int ericw_lead) {
  std::set<std::string> keys, light_keys;
  bool ranges = false, formulas = false, rerelease = false;
  for (const Entity& entity : entities) {
    const bool light = gives_light(entity);
    for (const Pair& pair : entity.pairs) {
      // Both have `_falloff`: a formula's number in one, and a range in the other.
      if (equal_ignoring_case(pair.key, "_falloff") && leading_number(pair.value) > 0) {
        (leading_number(pair.value) > kLastFormula ? ranges : formulas) = true;
      } else if (pair.key.starts_with('_')) {
        keys.insert(to_lower(pair.key));
      } else if (equal_ignoring_case(pair.key, kRereleaseKey)) {
        rerelease = true;
      } else if (light) {
        light_keys.insert(to_lower(pair.key));
      }
    }
  }
  const auto votes = [](std::string_view names, const std::set<std::string>& present) {
    return std::ranges::count_if(split_words(names), [&](std::string_view name) {
      return present.contains(std::string(name));
    });
  };
  const auto ericw =
      votes(kEricwKeys, keys) + votes(kEricwLightKeys, light_keys) + ranges + rerelease;
  const auto classic = votes(kClassicKeys, keys) + formulas;
  return ericw + ericw_lead > classic ? LightDialect::kEricw : LightDialect::kClassic;
}

}  // namespace quatmap::entparse
