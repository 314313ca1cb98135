#include "qbsp/files.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/text.h"
#include "bsp/engines.h"
#include "bsp/io.h"

namespace quatmap::qbsp {
namespace {

void write_line(const Path& path, std::span<const Vec3> line) {
  if (line.empty()) return remove_file(path);
  std::string text;
  for (const Vec3& point : line) text.append(format_numbers(point.array())) += '\n';
  write_file(path, text);
}

void save(const bsp::Bsp& bsp, const Path& path, Log& log) {
  const bsp::Container container = bsp::encode(bsp);
  write_file(path, bsp::write_container(container));
  if (container.wide && !bsp.wide) log.info("the map outgrows IBSP 38, so it is written as QBSP");
  log.info(fmt::format("wrote {}", to_utf8(path)));
}

/// Removes those that are out of date.
void write_side_files(const Result& result, const Path& bsp_path) {
  if (result.portals) {
    write_file(with_extension(bsp_path, ".prt"), bsp::write_portals(*result.portals));
  } else {
    remove_file(with_extension(bsp_path, ".prt"));
  }
  // Editors differ in which name they look for.
  write_line(with_extension(bsp_path, ".lin"), result.leak_line);
  write_line(with_extension(bsp_path, ".pts"), result.leak_line);
  write_line(with_extension(bsp_path, ".areaportal.pts"), result.areaportal_line);
}

}  // namespace

entparse::Document load_map(const Path& path) {
  return entparse::parse_document(read_file(path), to_utf8(path), entparse::Syntax::kMap);
}

void write_bsp(const bsp::Bsp& bsp, const Path& path, Log& log) {
  std::string summary;
  parallel_invoke([&] { summary = bsp::engine_summary(bsp); }, [&] { save(bsp, path, log); });
  log.info(summary);
}

int write_result(const Result& result, const bsp::Bsp& finished, const Path& bsp_path,
                 const Options& options, Log& log) {
  parallel_invoke(
      [&] {
        if (!result.leak || !options.leak_test) write_bsp(finished, bsp_path, log);
      },
      [&] { write_side_files(result, bsp_path); });
  if (!result.leak) return 0;
  log.report(*result.leak);
  return log.allows(result.leak->rule) && !options.leak_test ? 0 : 1;
}

}  // namespace quatmap::qbsp
