#include "qrad/qrad.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/stopwatch.h"
#include "bsp/visibility.h"
#include "qrad/edges.h"
#include "qrad/encode.h"
#include "qrad/light_grid.h"
#include "qrad/read_rig.h"

namespace quatmap::qrad {
namespace {

/// Tells `--verbose` how long each step took.
class Steps {
 public:
  explicit Steps(Log& log) : log_(log) {}

  void done(std::string_view step) {
    log_.detail(fmt::format("{}: {:.1f} ms", step, 1000 * std::exchange(watch_, {}).seconds()));
  }

 private:
  Log& log_;
  Stopwatch watch_;
};

Rgb sky_colour(const bsp::Bsp& bsp, const Materials& materials) {
  const auto sky = std::ranges::find_if(bsp.faces, [&](const bsp::Face& face) {
    return (bsp.texinfos[face.texinfo].flags & surface::kSky) != 0;
  });
  return sky == bsp.faces.end() ? kWhite : materials.of(*sky).colour;
}

/// Calls `body(packet, lamps)` for each packet, with the lamps that may reach it.
template <class Body>
void for_packets(const Samples& samples, const Direct& direct, std::string task, Log& log,
                 const Body& body) {
  Progress progress(log, std::move(task), samples.packets.size());
  parallel_for(samples.groups.size(), [&](std::size_t index) {
    const Group& group = samples.groups[index];
    const std::vector<int> lamps = direct.lamps_near(group.bounds);
    for (int i = 0; i < group.packets.count; ++i) body(group.packets.first + i, lamps);
    progress.advance(group.packets.count);
  });
}

std::vector<Shade> direct_light(const Charts& charts, const Placer& placer, const Samples& samples,
                                const Direct& direct, const Effort& effort, Log& log) {
  std::vector<Shade> shades(samples.packets.size());
  const bool smooth = effort.edge_samples > 1;
  for_packets(samples, direct, "direct light", log, [&](int i, std::span<const int> lamps) {
    direct.measure_dirt(samples.packets[i], shades[i]);
    direct.add_sharp(samples.packets[i], lamps, 1, shades[i]);
    if (!smooth) direct.add_soft(samples.packets[i], shades[i]);
  });
  if (smooth) {
    smooth_edges(charts, placer, samples, direct, effort, shades, log);
    for_packets(samples, direct, "sky light", log, [&](int i, std::span<const int>) {
      direct.add_soft(samples.packets[i], shades[i]);
    });
  }
  return shades;
}

struct Lighting {
  Lightmaps lightmaps;
  std::optional<bsp::LightGrid> grid;
  std::vector<bsp::CornerBasis> normals;
};

Lighting light_scene(const Scene& scene, const Tracer::Device& device, const Options& options,
                     const Effort& effort, Log& log) {
  Steps steps(log);
  std::optional<Shadows> shadows;
  std::optional<Smoothing> smoothing;
  std::optional<Placer> placer;
  Charts charts;
  Emitters emitters;
  parallel_invoke([&] { shadows.emplace(scene, device); },
                  [&] {
                    charts = lay_out_charts(scene, options, log);
                    smoothing.emplace(scene);
                    emitters = find_emitters(scene);
                  });
  placer.emplace(scene, charts, *shadows, *smoothing);
  steps.done("scene");
  const Samples samples = place_samples(scene, charts, *placer, effort.patch_size);
  steps.done(fmt::format("{} packets of samples in {} patches", samples.packets.size(),
                         samples.patches.size()));

  const Direct direct(scene, *shadows, emitters, effort, log);
  std::vector<Shade> shades = direct_light(charts, *placer, samples, direct, effort, log);
  placer.reset();
  steps.done("direct light");

  std::optional<Radiosity> radiosity;
  const auto is_lit = [](const Shade& shade) { return !shade.layers.empty(); };
  if (scene.rig.bounce.count > 0 && std::ranges::any_of(shades, is_lit)) {
    radiosity.emplace(scene, charts, *shadows, samples, effort, log);
    steps.done("bounce rays");
    radiosity->add_bounces(shades);
    steps.done("bounces");
  }

  Lighting lighting{encode_lightmaps(scene, charts, samples, shades, options.file, log)};
  steps.done("encoding");
  if (options.light_grid) {
    lighting.grid = make_light_grid(scene, direct, radiosity ? &*radiosity : nullptr, options, log);
    steps.done("light grid");
  }
  if (options.face_normals) lighting.normals = smoothing->corner_bases();
  log.info(fmt::format("lit {} luxels with {} lights, {} suns and {} surface lights",
                       charts.luxel_count, scene.rig.lamps.size(), scene.rig.suns.size(),
                       emitters.face_count));
  return lighting;
}

Lighting light_map(const bsp::Bsp& bsp, const assets::Textures& textures, const Options& options,
                   Log& log) {
  Steps steps(log);
  const Effort effort = effort_for(options);
  std::optional<Tracer::Device> device;
  Materials materials;
  entparse::Document entities;
  bsp::BitMatrix pvs;
  parallel_invoke([&] { materials = Materials(bsp, textures); },
                  [&] {
                    device.emplace();
                    entities = entparse::parse_document(bsp.entities, options.file,
                                                        entparse::Syntax::kLump);
                    if (options.use_visibility) {
                      pvs = bsp::decode_visibility(bsp, bsp::Sense::kSight, options.file);
                    }
                  });
  const Rig rig = read_rig(bsp, entities, sky_colour(bsp, materials), options, effort, log);
  const Scene scene(bsp, entities, rig, materials, std::move(pvs));
  steps.done("textures and keys");
  return light_scene(scene, *device, options, effort, log);
}

}  // namespace

bsp::Bsp add_lighting(bsp::Bsp bsp, const assets::Textures& textures, const Options& options,
                      Log& log) {
  Lighting lighting = light_map(bsp, textures, options, log);
  bsp::remove_light_lumps(bsp);
  bsp.faces = std::move(lighting.lightmaps.faces);
  bsp.lighting = std::move(lighting.lightmaps.bytes);
  if (!lighting.lightmaps.decoupled.empty()) {
    bsp::add_decoupled_lightmaps(bsp, lighting.lightmaps.decoupled);
  }
  if (lighting.grid) bsp::add_light_grid(bsp, *lighting.grid);
  if (options.face_normals) bsp::add_face_normals(bsp, lighting.normals);
  return bsp;
}

}  // namespace quatmap::qrad
