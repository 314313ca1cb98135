#include "entparse/convert.h"

#include <fmt/core.h>

#include <memory>
#include <set>

#include "entparse/commands/batch.h"
#include "entparse/commands/commands.h"
#include "entparse/entity_file.h"
#include "entparse/project.h"

namespace quatmap::entparse {
namespace {

namespace fs = std::filesystem;

struct Options {
  SharedOptions shared;
  std::vector<Path> paths;
  Spelling to = Spelling::kUnchanged;
  std::optional<std::string> from_game;
  std::optional<Path> output;
  bool in_place = false;
  bool check = false;

  [[nodiscard]] bool writes() const { return in_place || output; }
};

struct Outcome {
  std::string file;
  cli::ConsoleOptions console;
  std::vector<Diagnostic> diagnostics;
  std::string diff;
  int entities_changed = 0;
  bool failed = false;
};

const Game& with_ramps(const Game& game) {
  if (game.ramp.per_second > 0) return game;
  throw UsageError(
      fmt::format("{} has no accel or decel to translate; --from-game and --game must "
                  "each be rogue, rerelease or quat",
                  game.name));
}

bool output_is_folder(const Options& options) {
  return options.paths.size() > 1 || fs::is_directory(options.paths[0]) ||
         fs::is_directory(*options.output) || !options.output->has_filename();
}

Path destination(const Input& input, const Options& options) {
  if (!options.output) return path_from_utf8(input.path);
  if (!output_is_folder(options)) return *options.output;
  Path path = *options.output / input.relative();
  std::error_code ignored;  // Writing the file will say what is wrong.
  fs::create_directories(path.parent_path(), ignored);
  return path;
}

Outcome convert_file(const Input& input, const Options& options) {
  Outcome outcome{input.path, options.shared.console};
  try {
    const Path path = path_from_utf8(input.path);
    const SharedOptions shared = with_project(options.shared, path);
    outcome.console = shared.console;
    ConvertOptions how{options.to, &game_of(shared)};
    if (options.from_game) {
      how.from_game = &with_ramps(game_named(*options.from_game));
      with_ramps(*how.game);
    }
    const EntityFile file = load_entity_file(path);
    Conversion conversion = convert(file.document, how);
    outcome.diagnostics = std::move(conversion.diagnostics);
    if (!options.writes()) {
      if (!options.check) outcome.diff = to_diff(file.document, conversion.splices);
    } else if (!conversion.splices.empty()) {
      write_file(destination(input, options),
                 file.bytes_with(apply_splices(file.document.text, conversion.splices)));
    } else if (options.output) {
      write_file(destination(input, options), read_file(path));
    }
    outcome.entities_changed = conversion.entities_changed;
  } catch (const InputError& error) {
    outcome.diagnostics.push_back(to_diagnostic(error));
    outcome.failed = true;
  }
  return outcome;
}

void check_usage(const Options& options) {
  if (options.to == Spelling::kUnchanged && !options.from_game) {
    throw UsageError("say what to do: --to quat, angles or legacy, or --from-game");
  }
  if ((options.check && options.writes()) || (options.in_place && options.output)) {
    throw UsageError("choose one of --check, --in-place and --output");
  }
}

void refuse_collisions(std::span<const Input> inputs) {
  std::set<Path> names;
  for (const Input& input : inputs) {
    if (!names.insert(input.relative()).second) {
      throw UsageError(
          fmt::format("two inputs would both be written as {}", to_utf8(input.relative())));
    }
  }
}

int run(const Options& options) {
  check_usage(options);
  const std::vector<Input> inputs = list_inputs(options.paths);
  if (options.output) refuse_collisions(inputs);
  std::size_t files = 0, entities = 0, failed = 0;
  bool errors = false;
  const auto take = [&](const Outcome& outcome) {
    cli::Console log(outcome.console);
    for (const Diagnostic& diagnostic : outcome.diagnostics) {
      log.report(diagnostic);
      errors |= diagnostic.severity == Severity::kError && !log.allows(diagnostic.rule);
    }
    print_text(outcome.diff);
    failed += outcome.failed ? 1 : 0;
    if (outcome.entities_changed == 0) return;
    ++files;
    entities += outcome.entities_changed;
    if (options.check) log.info(outcome.file + " would change");
    if (options.writes()) log.detail(outcome.file + " changed");
  };
  for_each_input(
      inputs, [&](const Input& input) { return convert_file(input, options); }, take);
  cli::Console(options.shared.console)
      .info(fmt::format("{} {} {} in {} of {}{}", options.writes() ? "changed" : "would change",
                        entities, entities == 1 ? "entity" : "entities", files,
                        counted(inputs.size(), "file"),
                        failed > 0 ? fmt::format("; {} failed", failed) : ""));
  return errors || (options.check && files > 0) ? 1 : 0;
}

}  // namespace

void add_convert_command(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  cli::Command& command = program.subcommand("convert",
                                             "Add or remove quaternion keys, and change nothing "
                                             "else. Prints a diff unless told to write.");
  command.examples =
      "entparse convert --to quat maps/demo.map\nentparse convert --to legacy --in-place maps\n"
      "entparse convert --from-game quat --game rogue --output rogue.map maps/demo.map";
  command.argument("PATH...", options->paths, ".map, .ent and .bsp files, and folders of them");
  command.choice(
      "to", options->to,
      {{"quat", Spelling::kQuat}, {"angles", Spelling::kAngles}, {"legacy", Spelling::kLegacy}},
      "Add quaternions, rewrite angle as angles, or remove quaternions");
  command.option("from-game", "NAME", options->from_game,
                 "Translate rotators' accel and decel from this game to --game");
  command.flag("in-place", options->in_place, "Rewrite the files");
  command.option("output", "PATH", options->output,
                 "Write to this file, or for several, this folder");
  command.flag("check", options->check, "Write nothing, and exit with 1 if anything would change");
  add_shared_options(command, options->shared);
  set_action(command, options->shared, [options] { return run(*options); });
}

}  // namespace quatmap::entparse
