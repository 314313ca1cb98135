// The readers of tools/common, each followed by the code that trusts what it read.
#include <tuple>

#include "assets/texture_formats.h"
#include "bsp/engines.h"
#include "bsp/face_groups.h"
#include "bsp/io.h"
#include "bsp/light_lumps.h"
#include "bsp/portal_file.h"
#include "bsp/queries.h"
#include "bsp/visibility.h"
#include "qvis/qvis.h"
#include "support/sandbox.h"
#include "targets.h"

namespace quatmap::fuzz {
namespace {

const char* const kFile = "fuzz";

/// A damaged lump must not hide the readers of the others.
template <class Read>
void try_to(const Read& read) {
  try {
    std::ignore = read();
  } catch (const InputError&) {
  }
}

}  // namespace

void fuzz_bsp(std::string_view bytes) {
  const bsp::Bsp map = bsp::decode(bsp::read_container(bytes, kFile), kFile);
  const std::string written = write_container(encode(map));
  const bsp::Bsp again =
      must_succeed([&] { return bsp::decode(bsp::read_container(written, kFile), kFile); });
  require(write_container(encode(again)) == written, "writing what was read changes nothing");

  std::ignore = leaf_at(map, {1, 2, 3});
  std::ignore = engine_summary(map);
  for (const bsp::Face& face : map.faces) std::ignore = lightmap_extent(map, face);
  for (const bsp::Brush& brush : map.brushes) std::ignore = planes_of(map, brush);
  try_to([&] { return decode_visibility(map, bsp::Sense::kSight, kFile); });
  try_to([&] { return decode_visibility(map, bsp::Sense::kHearing, kFile); });
  try_to([&] { return read_face_groups(map, kFile); });
  try_to([&] { return read_decoupled_lightmaps(map, kFile); });
  try_to([&] { return read_light_grid(map, kFile); });
  try_to([&] { return read_face_normals(map, kFile); });
}

void fuzz_portals(std::string_view bytes) {
  const bsp::PortalFile portals = bsp::parse_portals(bytes, kFile);
  const std::string written = write_portals(portals);
  require(
      write_portals(must_succeed([&] { return bsp::parse_portals(written, kFile); })) == written,
      "writing what was read changes nothing");

  // No leaf names a cluster here, so qvis has to take every polygon on trust.
  bsp::Bsp map;
  map.leaves.resize(64);
  map.models.push_back({.head = -1});
  Log log;
  std::ignore = qvis::add_visibility(map, portals, {}, log);
}

void fuzz_wal(std::string_view bytes) {
  const assets::Asset file{std::string(bytes), kFile};
  if (bytes.starts_with('{')) {
    std::ignore = apply_wal_json({}, file);
    return;
  }
  const assets::Image image = decode_wal(file, {});
  require(std::ssize(image.pixels) == image.width * image.height, "an image has all its pixels");
}

void fuzz_pcx(std::string_view bytes) {
  std::ignore = assets::decode_palette({std::string(bytes), kFile});
}

void fuzz_pak(std::string_view bytes) {
  static const test::Sandbox game;
  game.write("pak0.pak", bytes);
  const assets::SearchPath files({game.path()});
  for (const std::string_view name : {"a", "textures/t/wall.wal", "../a"}) {
    const std::optional<assets::Asset> file = files.read(name);
    require(!file || file->bytes.size() <= bytes.size(), "an entry lies within its archive");
    require(!file || !name.starts_with(".."), "no name leads out of the game folder");
  }
}

}  // namespace quatmap::fuzz
