#include "bsp/io.h"
#include "cli/paths.h"
#include "entparse/workspace.h"
#include "qbsp/command.h"
#include "qbsp/files.h"

int main(int argc, char** argv) {
  using namespace quatmap;
  Path input;
  std::optional<Path> output;
  bool only_entities = false;
  qbsp::Options options;
  entparse::SharedOptions shared;
  cli::Command command{"qbsp", "Compiles a .map into a .bsp, and a .prt for qvis.",
                       "qbsp maps/demo.map\nqbsp --game rogue -onlyents maps/demo.map"};
  command.stages = cli::kBsp;
  command.argument("MAP", input, "The .map");
  command.argument("[BSP]", output, "The file or folder to write to (default: beside the map)");
  command.flag("onlyents", only_entities, "Replace the BSP's entities and keep all else");
  qbsp::add_options(command, options);
  entparse::add_shared_options(command, shared);
  entparse::set_action(command, shared, [&] {
    const Path map_path = cli::map_file(input);
    const Path bsp_path = cli::output_file(map_path, output);
    const entparse::Document map = qbsp::load_map(map_path);
    entparse::Workspace work(shared, map_path);
    if (!only_entities) {
      const qbsp::Result result = qbsp::compile(map, work.textures, work.game, options, work.log);
      return qbsp::write_result(result, result.bsp, bsp_path, options, work.log);
    }
    qbsp::write_bsp(qbsp::update_entities(bsp::load(bsp_path), map, work.textures, work.game,
                                          options, work.log),
                    bsp_path, work.log);
    return 0;
  });
  return cli::run(command, argc, argv);
}
