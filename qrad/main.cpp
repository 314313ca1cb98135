#include "bsp/io.h"
#include "cli/paths.h"
#include "entparse/workspace.h"
#include "qrad/command.h"

int main(int argc, char** argv) {
  using namespace quatmap;
  Path file;
  std::optional<Path> output;
  qrad::Options options;
  entparse::SharedOptions shared;
  cli::Command command{"qrad", "Lights a compiled map.",
                       "qrad maps/demo.bsp\n"
                       "qrad --quality final maps/demo.bsp\n"
                       "qrad -world_units_per_luxel 8 -lightgrid -wrnormals maps/demo.bsp"};
  command.stages = cli::kRad;
  command.argument("FILE", file, "The .bsp");
  command.argument("[BSP]", output, "The file or folder to write to (default: in place)");
  qrad::add_options(command, options);
  entparse::add_shared_options(command, shared);
  entparse::set_action(command, shared, [&] {
    const Path path = cli::bsp_file(file);
    options.file = to_utf8(path);
    entparse::Workspace workspace(shared, path);
    const bsp::Bsp lit =
        qrad::add_lighting(bsp::load(path), workspace.textures, options, workspace.log);
    workspace.textures.report_missing(options.file, workspace.log);
    const Path target = output ? cli::output_file(path, output) : path;
    bsp::save(lit, target);
    workspace.log.info("wrote " + to_utf8(target));
    return 0;
  });
  return cli::run(command, argc, argv);
}
