// dump, extract and replace.
#include <fmt/core.h>

#include <memory>

#include "base/text.h"
#include "bsp/io.h"
#include "entparse/commands/batch.h"
#include "entparse/commands/commands.h"
#include "entparse/commands/json.h"
#include "entparse/lint.h"
#include "entparse/workspace.h"

namespace quatmap::entparse {
namespace {

struct Options {
  SharedOptions shared;
  Path file;
  std::optional<Path> text;
  std::optional<Path> output;
};

bsp::Container read_bsp(const Path& path) {
  return bsp::read_container(read_file(path), to_utf8(path));
}

int dump(const Options& options) {
  print_text(entities_as_json(load_entity_file(options.file).document.entities));
  return 0;
}

// The text is not parsed, so that a broken lump can be taken out and mended.
int extract(const Options& options) {
  const bsp::Container container = read_bsp(options.file);
  const std::string_view text = container.lumps[bsp::kEntities].c_str();
  const std::optional<Path> output = options.output ? options.output : options.text;
  if (!output) {
    print_text(text);
  } else if (const std::string extension = extension_of(*output);
             extension == ".bsp" || extension == ".map") {
    throw UsageError(
        fmt::format("the entities would overwrite {}; name an .ent file", to_utf8(*output)));
  } else {
    write_file(*output, text);
  }
  return 0;
}

int replace(const Options& options) {
  Workspace workspace(options.shared, options.file);
  bsp::Container container = read_bsp(options.file);
  const bsp::Bsp bsp = bsp::decode(container, to_utf8(options.file));
  const Path source = options.text.value_or(with_extension(options.file, ".ent"));
  const Document document = parse_document(read_file(source), to_utf8(source), Syntax::kLump);
  bool refused = false;
  for (const Finding& finding : lint(Level{document, nullptr, &bsp}, workspace.game)) {
    if (!stops_game(finding) || workspace.log.allows(finding.rule)) continue;
    workspace.log.report(finding);
    refused = true;
  }
  if (refused) {
    throw InputError({to_utf8(options.file)},
                     "nothing was written, as no game could load the result");
  }
  container.lumps[bsp::kEntities] = std::string(without_bom(document.text.c_str())) + '\0';
  const Path output = options.output.value_or(options.file);
  write_file(output, bsp::write_container(container));
  workspace.log.info(fmt::format("wrote {}", to_utf8(output)));
  return 0;
}

}  // namespace

void add_lump_commands(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  const auto add = [&](const char* name, const char* summary, const char* example,
                       int (*action)(const Options&)) -> cli::Command& {
    cli::Command& command = program.subcommand(name, summary);
    command.examples = example;
    add_shared_options(command, options->shared);
    set_action(command, options->shared, [options, action] { return action(*options); });
    return command;
  };
  add("dump", "Print a file's entities as JSON.", "entparse dump maps/demo.map", dump)
      .argument("FILE", options->file, "A .map, .ent or .bsp");

  cli::Command& extracting = add("extract", "Copy out a BSP's entity lump.",
                                 "entparse extract maps/demo.bsp maps/demo.ent", extract);
  extracting.argument("BSP", options->file, "The compiled map");
  extracting.argument("[ENT]", options->text, "The file to write (default: standard output)");
  extracting.option("output", "FILE", options->output, "The same");

  cli::Command& replacing = add("replace", "Put another entity lump into a BSP.",
                                "entparse replace maps/demo.bsp maps/demo.ent", replace);
  replacing.argument("BSP", options->file, "The compiled map");
  replacing.argument("[ENT]", options->text, "The new entities (default: the .ent beside it)");
  replacing.option("output", "FILE", options->output, "Write here, and leave the BSP as it is");
}

}  // namespace quatmap::entparse
