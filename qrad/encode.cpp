#include "qrad/encode.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/text.h"
#include "qrad/emitters.h"

namespace quatmap::qrad {
namespace {

constexpr Rgb kLuminance{0.299F, 0.587F, 0.114F};
constexpr int kPlacesListed = 8;

Grader grader_for(const Scene& scene, int face) {
  const Surface& surface = scene.surfaces[face];
  Grader grader{scene.rig.grade, *surface.look};
  for (const std::string& texture : surface.look->floor_exempt) {
    if (equal_ignoring_case(texture, surface.material->name)) grader.floor = {};
  }
  if (const std::optional<Emission> emission = emission_of(scene, face)) {
    grader.glow = emission->glow;
    grader.glow_style = emission->style;
  }
  return grader;
}

/// The samples of both of a face's charts.
std::span<const int> samples_of(const FaceCharts& charts, const Samples& samples) {
  return std::span(samples.sample_of_luxel)
      .subspan(charts[0].first, charts[0].count() + charts[1].count());
}

void report_dropped_styles(const Scene& scene, std::span<const StyleTally::Choice> choices,
                           const std::string& file, Log& log) {
  int count = 0;
  for (std::size_t face = 0; face < choices.size(); ++face) {
    if (choices[face].dropped.empty()) continue;
    std::string styles;
    for (const int style : choices[face].dropped) styles += fmt::format(" {}", style);
    const Diagnostic found{
        .rule = "light-styles",
        .where = {file},
        .message = "more than four light styles reach a face; the dimmest are dropped:" + styles,
        .mend = "move the lights apart, or let some share a style",
        .position = scene.surfaces[face].bounds.centre().array()};
    ++count <= kPlacesListed ? log.report(found) : log.detail(full_message(found));
  }
  if (count > kPlacesListed) {
    log.report({.rule = "light-styles",
                .where = {file},
                .message = fmt::format("{} more faces lose light styles", count - kPlacesListed),
                .mend = "--verbose lists them"});
  }
}

}  // namespace

void StyleTally::add(const Shade& shade, int lane) {
  for (const Shade::Layer& layer : shade.layers) {
    if (layer.style != 0 && layer.style < Shade::kBounceOnly) {
      add(layer.style, max_component(layer.light.at(lane)));
    }
  }
}

void StyleTally::add(int style, float brightness) {
  if (style == 0 || !(brightness > 0)) return;
  auto entry = std::ranges::find(entries_, style, &Entry::style);
  if (entry == entries_.end()) entry = entries_.insert(entry, {style, 0, 0});
  entry->sum += brightness;
  entry->most = std::max(entry->most, brightness);
}

StyleTally::Choice StyleTally::choose(float scale) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.most * scale < 1; });
  std::ranges::sort(entries_, {}, [](const Entry& e) { return std::pair(-e.sum, e.style); });
  Choice choice;
  for (const Entry& entry : entries_) {
    if (choice.count < std::ssize(choice.styles)) {
      choice.styles[choice.count++] = static_cast<std::uint8_t>(entry.style);
    } else {
      choice.dropped.push_back(entry.style);
    }
  }
  std::ranges::sort(choice.styles);
  return choice;
}

std::array<std::uint8_t, 3> Grader::operator()(const Shade& shade, int lane, int style) const {
  const Lanes3* layer = shade.find(style);
  Rgb light = layer != nullptr ? max(layer->at(lane), {}) : Rgb{};
  if (style == glow_style) light = grade.classic ? light + glow : max(light, glow);
  if (style == 0) {
    const float clean = cleanness(grade.floor_dirt, shade.occlusion[lane]);
    light += grade.ambient * clean;
    if (grade.classic) {
      // qrad3's order: its floor is not scaled, and keeps the hue unless it has one of its own.
      light = max(light * grade.scale, kWhite);
      light = floor == kWhite * floor.x ? light * std::max(floor.x * clean / peak(light), 1.0F)
                                        : max(light, floor * clean);
    } else {
      light =
          (grade.additive_floor ? light + floor * clean : max(light, floor * clean)) * grade.scale;
    }
  } else {
    light *= grade.scale;
  }
  if (look.saturation != 1) {
    const Rgb grey = kWhite * dot(light, kLuminance);
    light = grey + (light - grey) * look.saturation;
  }
  light = max(light, {});
  if (grade.gamma != 1) {
    for (int k = 0; k < 3; ++k) {
      light[k] = 255 * std::pow(std::min(light[k] / 255, 1e3F), 1 / grade.gamma);
    }
  }
  if (const float most = max_component(light); most > look.ceiling) light *= look.ceiling / most;
  // The small addend keeps a level that rounding has left just short; no number means black.
  const auto to_byte = [](float level) {
    return static_cast<std::uint8_t>(level >= 0 ? std::min(level + 0.01F, 255.0F) : 0);
  };
  return {to_byte(light.x), to_byte(light.y), to_byte(light.z)};
}

Lightmaps encode_lightmaps(const Scene& scene, const Charts& charts, const Samples& samples,
                           const std::vector<Shade>& shades, const std::string& file, Log& log) {
  const auto choices = parallel_map(scene.surfaces.size(), [&](std::size_t face) {
    StyleTally tally;
    for (const int sample : samples_of(charts.of_face[face], samples)) {
      if (sample != Samples::kNone) tally.add(shades[sample / kLanes], sample % kLanes);
    }
    const Grader grader = grader_for(scene, face);
    tally.add(grader.glow_style, peak(grader.glow));
    return tally.choose(scene.rig.grade.scale);
  });
  report_dropped_styles(scene, choices, file, log);

  // The classic lightmaps come first, where engines with a small limit on the lump can reach them.
  std::vector<std::array<int, 2>> offsets(choices.size());
  const int kinds = charts.decoupled ? 2 : 1;
  int size = 0;
  for (int kind = 0; kind < kinds; ++kind) {
    for (std::size_t face = 0; face < choices.size(); ++face) {
      const int bytes = 3 * charts.of_face[face][kind].count() * choices[face].count;
      offsets[face][kind] = bytes > 0 ? size : -1;
      size += bytes;
    }
  }

  Lightmaps out{std::string(size, '\0'), scene.bsp.faces};
  if (charts.decoupled) out.decoupled.resize(choices.size());
  parallel_for(choices.size(), [&](std::size_t face) {
    const FaceCharts& both = charts.of_face[face];
    out.faces[face].styles =
        both[kinds - 1].count() > 0 ? choices[face].styles : bsp::Face().styles;
    out.faces[face].light_offset = offsets[face][0];
    if (charts.decoupled) {
      out.decoupled[face] = both[1].lightmap;
      out.decoupled[face].offset = offsets[face][1];
    }
    const Grader grader = grader_for(scene, face);
    const Shade dark;
    for (int kind = 0; kind < kinds; ++kind) {
      int at = offsets[face][kind];
      for (const int style : std::span(choices[face].styles).first(choices[face].count)) {
        for (const int sample :
             std::span(samples.sample_of_luxel).subspan(both[kind].first, both[kind].count())) {
          const auto bytes = sample == Samples::kNone
                                 ? grader(dark, 0, style)
                                 : grader(shades[sample / kLanes], sample % kLanes, style);
          for (const std::uint8_t byte : bytes) out.bytes[at++] = static_cast<char>(byte);
        }
      }
    }
  });
  return out;
}

}  // namespace quatmap::qrad
