#include <fmt/core.h>

#include "base/parallel.h"
#include "bsp/io.h"
#include "entparse/workspace.h"
#include "qvis/command.h"

namespace quatmap::qvis {
namespace {

bsp::PortalFile load_portals(const Path& path) {
  if (std::filesystem::exists(path)) return bsp::parse_portals(read_file(path), to_utf8(path));
  for (const std::string_view extension : {".lin", ".pts"}) {
    if (const Path line = with_extension(path, extension); std::filesystem::exists(line)) {
      throw InputError(to_utf8(path),
                       fmt::format("there is no portal file because the map leaked; load {} in the "
                                   "editor, seal the leak and run qbsp again",
                                   to_utf8(line.filename())));
    }
  }
  throw InputError(to_utf8(path), "there is no portal file; run qbsp first");
}

void add_visibility_to_file(const Path& path, const Options& options, Log& log) {
  const Path portal_path = with_extension(path, ".prt");
  bsp::Bsp bsp = bsp::load(path);
  const bsp::PortalFile portals = load_portals(portal_path);
  try {
    bsp = add_visibility(std::move(bsp), portals, options, log);
  } catch (const InputError& error) {
    throw InputError(to_utf8(portal_path), error.what());
  }
  bsp::save(bsp, path);
  log.info(fmt::format("wrote {}", to_utf8(path)));
}

}  // namespace
}  // namespace quatmap::qvis

int main(int argc, char** argv) {
  using namespace quatmap;
  Path file;
  qvis::Options options;
  entparse::SharedOptions shared;
  cli::Command command{"qvis", "Works out what each part of a compiled map can see and hear.",
                       "qvis maps/demo.bsp"};
  command.argument("FILE", file, "The .bsp, with its .prt beside it");
  qvis::add_options(command, options);
  entparse::add_shared_options(command, shared);
  entparse::set_action(command, shared, [&] {
    cli::Console log(shared.console);
    qvis::add_visibility_to_file(with_extension(file, ".bsp"), options, log);
    return 0;
  });
  return cli::run(command, argc, argv);
}
