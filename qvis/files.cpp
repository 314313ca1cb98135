#include "qvis/files.h"

#include <fmt/core.h>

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

}  // namespace

bsp::Bsp add_visibility_from_file(bsp::Bsp bsp, const Path& bsp_path, const Options& options,
                                  Log& log) {
  const Path portal_path = with_extension(bsp_path, ".prt");
  const bsp::PortalFile portals = load_portals(portal_path);
  try {
    return add_visibility(std::move(bsp), portals, options, log);
  } catch (const InputError& error) {
    throw InputError(to_utf8(portal_path), error.what());
  }
}

}  // namespace quatmap::qvis
