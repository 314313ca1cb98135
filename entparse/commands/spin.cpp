#include "entparse/spin.h"

#include <fmt/core.h>

#include <memory>

#include "base/text.h"
#include "entparse/commands/batch.h"
#include "entparse/commands/commands.h"
#include "entparse/commands/json.h"
#include "entparse/orientation.h"
#include "entparse/workspace.h"

namespace quatmap::entparse {
namespace {

struct Options {
  SharedOptions shared;
  Path file;
  std::vector<double> toggles;
  bool json = false;
};

std::vector<double> read_times(const std::string& list) {
  std::vector<double> times;
  for (const std::string& word : split_list(list)) {
    const auto time = parse_number(word);
    if (!time || !(*time >= 0 && *time <= kLongestSpinSeconds)) {
      throw UsageError(
          fmt::format("\"{}\" is not a time from 0 to {} seconds", word, kLongestSpinSeconds));
    }
    times.push_back(*time);
  }
  return times;
}

std::string as_text(const SpinReport& spin, const std::string& file) {
  std::string text =
      fmt::format("{}:{}: {} (entity {}{})\n", printable(file), spin.line, spin.classname,
                  spin.entity, spin.targetname.empty() ? "" : ", " + printable(spin.targetname));
  const auto row = [&](std::string_view label, const std::string& value) {
    text += fmt::format("  {:<20}{}\n", label, value);
  };
  row("pivot", spin.pivot ? format_numbers(spin.pivot->array()) : "none, so 0 0 0");
  row("axis", format_numbers(spin.axis.array()));
  row("swept radius", spin.swept_radius ? fmt::format("{:.1f}", *spin.swept_radius) : "unknown");
  row("speed", format_number(spin.speed) + " degrees a second");
  row("time to full speed", format_number(spin.seconds_to_full_speed) + " s");
  row("time to stop", format_number(spin.seconds_to_stop) + " s");
  if (!spin.frames.empty()) {
    text += fmt::format("  {:>8}  {:<12}  {:>8}  quaternion\n", "time", "state", "speed");
  }
  for (const SpinFrame& frame : spin.frames) {
    text += fmt::format("  {:8.3f}  {:<12}  {:8.2f}  {}\n", frame.time, name_of(frame.state),
                        frame.speed, format_quat(frame.orientation));
  }
  return text;
}

int run(const Options& options) {
  Workspace workspace(options.shared, options.file);
  const EntityFile file = load_entity_file(options.file);
  const Geometry geometry(file, workspace.textures);
  const std::vector<SpinReport> spins =
      report_spins(geometry.level(), workspace.game, options.toggles);
  if (options.json) {
    print_text(spins_as_json(spins, workspace.game));
    return 0;
  }
  for (const SpinReport& spin : spins) print_text(as_text(spin, file.document.file));
  workspace.log.info(
      fmt::format("{}, as {} runs them", counted(spins.size(), "rotator"), workspace.game.name));
  return 0;
}

}  // namespace

void add_spin_command(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  cli::Command& command = program.subcommand("spin", "Show how each rotator will move.");
  command.examples = "entparse spin --game quat --toggle 2,5 maps/demo.map";
  command.argument("FILE", options->file, "A .map, .ent or .bsp");
  command.options.push_back(
      {"toggle", "T1,T2,...", "Trigger each func_rotating at these seconds, and list its frames",
       [options](cli::Words words) { options->toggles = read_times(words[0]); }});
  command.choice("format", options->json, {{"text", false}, {"json", true}}, "How to print it");
  add_shared_options(command, options->shared);
  set_action(command, options->shared, [options] { return run(*options); });
}

}  // namespace quatmap::entparse
