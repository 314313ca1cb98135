#include "qrad/command.h"

#include <fmt/core.h>

#include "base/text.h"
#include "qrad/keys.h"

namespace quatmap::qrad {
namespace {

using entparse::LightDialect;

/// Which dialect's compilers alone have a switch.
enum Vote { kClassic = -1, kEither = 0, kEricw = 1 };

/// A switch that stands for a worldspawn key.
struct KeySwitch {
  std::string_view name, value, help;
  Vote vote = kEricw;
  std::string_view key = name;
};

constexpr KeySwitch kKeySwitches[] = {
    {"scale", "F", "Multiply all light", kClassic, "range"},
    {"minlight", "F", "The darkest light: in 128s up to 2, else in bytes", kEither},
    {"minlighta", "N", "The darkest light, in bytes", kClassic},
    {"ambienta", "N", "Add light everywhere, in bytes", kClassic, "ambient"},
    {"maxlight", "F", "The brightest light: in 128s up to 2, else in bytes", kEither},
    {"gamma", "F", "Above 1 brightens the dark parts", kEither},
    {"saturation", "F", "0 gives grey light", kClassic, "lightcolorscale"},
    {"dirt", "[N]", "Darken corners; 0 does not"},
    {"world_units_per_luxel", "N", "Add lightmaps of this density (DECOUPLED_LM)"},
    {"dirtdepth", "F"},
    {"dirtscale", "F"},
    {"dirtgain", "F"},
    {"dirtangle", "F"},
    {"minlight_dirt", "[N]"},
    {"minlight_color", "R G B"},
    {"addmin", "[N]"},
    {"range", "F"},
    {"dist", "F"},
    {"anglescale", "F"},
    {"bouncescale", "F"},
    {"bouncecolorscale", "F"},
    {"bouncestyled", "[N]"},
    {"surflightscale", "F"},
    {"surflightskyscale", "F"},
    {"surflight_atten", "F"},
    {"surflight_minlight_scale", "F"},
    {"sky_surface", "R G B"},
    {"sunlight", "F"},
    {"sunlight_color", "R G B"},
    {"sunlight_mangle", "YAW PITCH ROLL"},
    {"sunlight_penumbra", "F"},
    {"sunlight_dirt", "N"},
    {"sunlight2", "F"},
    {"sunlight2_color", "R G B"},
    {"sunlight2_dirt", "N"},
    {"sunlight3", "F"},
    {"sunlight3_color", "R G B"},
};

template <class T>
T read(const std::string& word) {
  T value{};
  cli::read_word(word, value);
  return value;
}

/// Refuses what is not from `low` to `high`.
float read_within(const std::string& word, float low, float high) {
  const auto value = read<float>(word);
  if (value >= low && value <= high) return value;
  throw UsageError(fmt::format("{} is not from {} to {}", word, low, high));
}

void set_key(Options& options, std::string_view key, const std::vector<double>& numbers) {
  options.world_keys.set(fmt::format("_{}", key), format_numbers(numbers));
}

void add_key_switch(cli::Command& command, Options& options, const KeySwitch& entry) {
  const auto apply = [&options, &entry](cli::Words words) {
    std::vector<double> numbers;
    for (const std::string& word : words) numbers.push_back(read_within(word, -1e9F, 1e9F));
    set_key(options, entry.key, numbers.empty() ? std::vector{1.0} : numbers);
    options.ericw_lead += entry.vote;
  };
  const std::string help =
      entry.help.empty() ? fmt::format("Override _{}", entry.key) : std::string(entry.help);
  command.options.push_back({std::string(entry.name), std::string(entry.value), help, apply});
}

/// Adds switches that count as votes for a dialect.
struct Adder {
  cli::Command& command;
  Options& options;

  void operator()(std::string name, std::string value, Vote vote, std::string help,
                  std::function<void(Options&, cli::Words)> apply) const {
    command.options.push_back({std::move(name), std::move(value), std::move(help),
                               [&to = options, vote, apply = std::move(apply)](cli::Words words) {
                                 apply(to, words);
                                 to.ericw_lead += vote;
                               }});
  }

  void flag(const char* name, Vote vote, bool Options::*member, bool value,
            const char* help) const {
    (*this)(name, "", vote, help, [=](Options& to, cli::Words) { to.*member = value; });
  }

  template <class T>
  void number(const char* name, Vote vote, T Options::*member, float most, const char* help) const {
    (*this)(name, "N", vote, help,
            [=](Options& to, cli::Words words) { to.*member = read_within(words[0], 0, most); });
  }
};

void add_effort_switches(const Adder& add) {
  add("extra", "", kEither, "Smooth shadow edges with 2x2 samples",
      [](Options& to, cli::Words) { to.edge_samples = 2; });
  add("extra4", "", kEricw, "Smooth shadow edges with 4x4 samples",
      [](Options& to, cli::Words) { to.edge_samples = 4; });
  add("soft", "[N]", kEricw, "Blur shadow edges by N samples", [](Options& to, cli::Words words) {
    to.soften = words.empty() ? 1 : static_cast<int>(read_within(words[0], -1, 64));
    if (to.soften == -1) to.soften = 1;
  });
  add("bounce", "[N]", kEither, "Bounces of light", [](Options& to, cli::Words words) {
    set_key(to, "bounce", {words.empty() ? 1 : read_within(words[0], 0, 100)});
    if (words.empty()) ++to.ericw_lead;
  });
  add("emissivequality", "low|medium|high", kEricw, "high: surface lights as at final quality",
      [](Options& to, cli::Words words) {
        to.fine_emitters = cli::index_of_choice(to_lower(words[0]), "low|medium|high") == 2;
      });
  add.number("sunsamples", kEricw, &Options::dome_rays, 1e6F, "Directions in a sky dome");
  add.number("gate", kEricw, &Options::gate, 255, "Skip light that is weaker than this");
  add.number("patch-size", kClassic, &Options::patch_size, 1e6F, "Cell size for bounced light");
  add.flag("nopvs", kClassic, &Options::use_visibility, false, "Ignore the visibility data");
}

void add_level_switches(const Adder& add) {
  add.number("direct", kClassic, &Options::surface_scale, 1e6F, "Multiply surface lights");
  add.number("entity", kClassic, &Options::entity_scale, 1e6F, "Multiply light entities");
  add.number("sunradscale", kClassic, &Options::sun_scale, 1e6F, "Multiply suns");
  add.number("smooth", kClassic, &Options::smooth_degrees, 180,
             "Shade faces that meet at less than N degrees as a curve");
  add("ambient", "F", kClassic, "Add light everywhere: in 128s up to 2, else in bytes",
      [](Options& to, cli::Words words) {
        set_key(to, "ambient", {level_in_bytes(read_within(words[0], 0, 255))});
      });
}

void add_output_switches(const Adder& add) {
  add.flag("lightgrid", kEricw, &Options::light_grid, true,
           "Add light for models (LIGHTGRID_OCTREE)");
  add("lightgrid_dist", "X Y Z", kEricw, "The light grid's step (default: 32 32 32)",
      [](Options& to, cli::Words words) {
        for (int k = 0; k < 3; ++k) to.grid_step[k] = read_within(words[k], 1, 4096);
      });
  add.flag("wrnormals", kEricw, &Options::face_normals, true, "Add smooth normals (FACENORMALS)");
  add.flag("novanilla", kEricw, &Options::classic_lightmaps, false,
           "Beside DECOUPLED_LM, leave out the lightmaps that stock engines read");
  add.flag("nolighting", kEricw, &Options::any_lightmaps, false, "Leave out all lightmaps");
  add.flag("lightwarp", kClassic, &Options::light_liquids, true, "Give liquids classic lightmaps");
}

}  // namespace

void add_options(cli::Command& command, Options& options) {
  command.choice(
      "quality", options.quality,
      {{"draft", Quality::kDraft}, {"normal", Quality::kNormal}, {"final", Quality::kFinal}},
      "final adds smooth shadow edges and dirt (default: normal)");
  command.choice("light-dialect", options.dialect,
                 {{"auto", std::nullopt},
                  {"classic", LightDialect::kClassic},
                  {"ericw", LightDialect::kEricw}},
                 "Whose meaning the light keys have (default: auto)");
  const Adder add{command, options};
  add_effort_switches(add);
  add_level_switches(add);
  add_output_switches(add);
  for (const KeySwitch& entry : kKeySwitches) add_key_switch(command, options, entry);
}

}  // namespace quatmap::qrad
