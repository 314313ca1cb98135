#include "bsp/io.h"
#include "cli/paths.h"
#include "entparse/project.h"
#include "qvis/command.h"
#include "qvis/files.h"

int main(int argc, char** argv) {
  using namespace quatmap;
  Path file;
  std::optional<Path> output;
  qvis::Options options;
  entparse::SharedOptions shared;
  cli::Command command{"qvis", "Works out what each part of a compiled map can see and hear.",
                       "qvis maps/demo.bsp"};
  command.stages = cli::kVis;
  command.argument("FILE", file, "The .bsp, with its .prt beside it");
  command.argument("[BSP]", output, "The file or folder to write to (default: in place)");
  qvis::add_options(command, options);
  entparse::add_shared_options(command, shared);
  entparse::set_action(command, shared, [&] {
    const Path path = cli::bsp_file(file);
    cli::Console log(entparse::with_project(shared, path).console);
    // The other lumps go back as the bytes that they were, whoever wrote them.
    bsp::Container container = bsp::read_container(read_file(path), to_utf8(path));
    container.lumps[bsp::kVisibility] =
        qvis::add_visibility_from_file(bsp::decode(container, to_utf8(path)), path, options, log)
            .visibility;
    const Path target = output ? cli::output_file(path, output) : path;
    write_file(target, bsp::write_container(container));
    log.info("wrote " + to_utf8(target));
    return 0;
  });
  return cli::run(command, argc, argv);
}
