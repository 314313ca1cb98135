#include <fmt/core.h>

#include <memory>

#include "base/limits.h"
#include "base/text.h"
#include "cli/paths.h"
#include "entparse/workspace.h"
#include "quat/rotation.h"
#include "quatmap/commands.h"
#include "quatmap/render/plan.h"

namespace quatmap::driver {
namespace {

using entparse::Entity;

/// How far a standing player's eyes are above the entity's origin.
constexpr double kEyeHeight = 22;

struct RenderOptions {
  entparse::SharedOptions shared;
  Path file;
  std::optional<Path> output;
  int width = 1280, height = 720;
  double fov = 90;
  std::string from;
  std::optional<Vec3> camera, angles;
  bool plan = false;
  std::optional<double> below;
  render::Look look;
};

/// The entity that `name` picks, by its `targetname` or its class, or the start of that number.
const Entity* find_viewpoint(const render::Level& level, const std::string& name) {
  std::vector<const Entity*> starts;
  for (const Entity& entity : level.document.entities) {
    if (!name.empty() && (entity.text("targetname") == name || entity.classname() == name)) {
      return &entity;
    }
    if (entity.classname().starts_with("info_player_")) starts.push_back(&entity);
  }
  // A new game begins at the start that has no name.
  std::ranges::stable_sort(starts, {}, [](const Entity* start) {
    return std::pair(start->classname() != "info_player_start", start->has("targetname"));
  });
  if (name.empty()) return starts.empty() ? nullptr : starts[0];
  const double number = parse_number(name).value_or(0);
  if (number >= 1 && number <= static_cast<double>(starts.size())) {
    return starts[static_cast<std::size_t>(number) - 1];
  }
  throw UsageError(fmt::format("--from: no entity is called \"{}\", and the map has {} starts",
                               name, starts.size()));
}

render::Camera place_camera(const render::Level& level, const RenderOptions& options) {
  Vec3 eye = level.bsp.models[0].bounds.box().centre();
  Quat pose;
  if (const Entity* viewpoint = find_viewpoint(level, options.from)) {
    eye = viewpoint->vector("origin").value_or(Vec3{});
    if (viewpoint->classname() != "info_player_intermission") eye.z += kEyeHeight;
    pose = entparse::orientation_of(*viewpoint, level.conventions).rotation().value_or(Quat{});
  }
  if (options.angles) pose = quat::from_euler(*options.angles);
  return {.eye = options.camera.value_or(eye),
          .forward = quat::forward(pose),
          .right = cross(quat::forward(pose), quat::up(pose)),
          .up = quat::up(pose),
          .width = options.width,
          .height = options.height,
          .scale = options.width / (2 * std::tan(to_radians(options.fov / 2)))};
}

std::vector<Vec3> read_leak_line(const Path& bsp_file) {
  for (const char* extension : {".lin", ".pts"}) {
    const Path file = with_extension(bsp_file, extension);
    if (!std::filesystem::exists(file)) continue;
    const std::vector<double> numbers = leading_numbers(read_file(file));
    std::vector<Vec3> line;
    for (std::size_t i = 0; i + 2 < numbers.size(); i += 3) {
      const Vec3 point{numbers[i], numbers[i + 1], numbers[i + 2]};
      if (length(point) < 8 * limits::kCoordinate) line.push_back(point);
    }
    return line;
  }
  return {};
}

void check(const RenderOptions& options) {
  if (std::min(options.width, options.height) < 1 ||
      std::max(options.width, options.height) > limits::kImageSide) {
    throw UsageError(fmt::format("--size: each side must be 1 to {}", limits::kImageSide));
  }
  if (options.fov < 1 || options.fov > 179) throw UsageError("--fov: it must be 1 to 179");
  if (options.output && extension_of(*options.output) != ".png") {
    throw UsageError("the picture's name must end in .png");
  }
}

int render_map(const RenderOptions& options) {
  check(options);
  const Path file = cli::bsp_file(options.file);
  entparse::Workspace workspace(options.shared, file);
  const render::Level level = render::load_level(file, workspace.game);
  render::Scene scene = render::build_scene(level, workspace.textures);
  workspace.textures.report_missing(to_utf8(file), workspace.log);
  const assets::Image image =
      options.plan
          ? render::draw_plan(level, std::move(scene), options.look,
                              {options.width, options.height, options.below, read_leak_line(file)})
          : render::draw(scene, place_camera(level, options), options.look);
  const Path output = options.output.value_or(with_extension(file, ".png"));
  write_file(output, assets::encode_png(image));
  workspace.log.info("wrote " + to_utf8(output));
  return 0;
}

void add_vector(cli::Command& command, const char* name, const char* value,
                std::optional<Vec3>& target, const char* help) {
  command.options.push_back({name, value, help, [&target](cli::Words words) {
                               target.emplace();
                               for (int i = 0; i < 3; ++i) cli::read_word(words[i], (*target)[i]);
                             }});
}

}  // namespace

void add_render_command(cli::Command& program) {
  const auto options = std::make_shared<RenderOptions>();
  cli::Command& command = program.subcommand("render", "Draws a view or a floor plan as a PNG.");
  command.examples =
      "quatmap render maps/demo\n"
      "quatmap render maps/demo view.png --camera 0 -400 200 --angles 10 90 0\n"
      "quatmap render maps/demo plan.png --plan --below 128";
  command.argument("MAP", options->file, "The .bsp, its .map or their stem");
  command.argument("[PNG]", options->output, "Default: beside the BSP");
  command.option("output", "PNG", options->output, "The same, as an option");
  command.options.push_back(
      {"size", "WIDTHxHEIGHT", "Default: 1280x720", [options](cli::Words words) {
         const std::size_t x = words[0].find('x');
         if (x == std::string::npos) throw UsageError("write it as in 1280x720");
         cli::read_word(words[0].substr(0, x), options->width);
         cli::read_word(words[0].substr(x + 1), options->height);
       }});
  command.option("from", "NAME", options->from,
                 "Look from this targetname or class, or from start 1, 2...");
  add_vector(command, "camera", "X Y Z", options->camera, "Look from here");
  add_vector(command, "angles", "PITCH YAW ROLL", options->angles, "Look this way");
  command.option("fov", "DEGREES", options->fov, "From side to side (default: 90)");
  command.flag("plan", options->plan, "A floor plan with facings, rotators and the leak line");
  command.option("below", "Z", options->below, "Leave what is higher out of the plan");
  command.flag("lightmap", options->look.textures, "Show the light alone", false);
  command.flag("fullbright", options->look.light, "Show the textures alone", false);
  command.option("exposure", "FACTOR", options->look.exposure, "Brighten the picture (default: 1)");
  entparse::add_shared_options(command, options->shared);
  entparse::set_action(command, options->shared, [options] { return render_map(*options); });
}

}  // namespace quatmap::driver
