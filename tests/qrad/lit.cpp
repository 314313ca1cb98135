#include "lit.h"

#include <stdexcept>

#include "base/text.h"
#include "bsp/queries.h"
#include "qbsp/qbsp.h"
#include "qrad/command.h"
#include "qvis/qvis.h"
#include "support/sandbox.h"

namespace quatmap::test {
namespace {

const assets::Textures& textures() {
  static const Sandbox folder;
  static const assets::Textures all = [] {
    const auto write = [](const std::string& name, assets::Rgba colour, int holes) {
      assets::Image image{64, 1, std::vector<assets::Rgba>(64, colour)};
      std::fill_n(image.pixels.begin(), holes, assets::Rgba{});
      folder.write("textures/t/" + name + ".png", assets::encode_png(image));
    };
    write("wall", {51, 51, 51, 255}, 0);
    write("orange", {255, 128, 0, 255}, 0);
    write("fence", {51, 51, 51, 255}, 32);
    return assets::Textures(assets::SearchPath({folder.path()}));
  }();
  return all;
}

qrad::Options parse_switches(const std::string& switches) {
  qrad::Options options;
  cli::Command command{"qrad"};
  command.stages = cli::kRad;
  command.action = [] { return 0; };
  command.argument("FILE", options.file, "");
  qrad::add_options(command, options);
  const std::string line = "test.bsp " + switches;
  const std::vector<std::string_view> words = split_words(line);
  if (cli::run(command, {words.begin(), words.end()}) != 0) throw std::logic_error(switches);
  return options;
}

}  // namespace

std::string hall(std::string_view ceiling) {
  std::string text;
  for (const Box& wall : walls_around(kHall)) {
    text += box(wall.low, wall.high, wall.low.z == kHall.high.z ? ceiling : kWall);
  }
  return text;
}

std::string sky(int value) {
  return flagged("t/wall", contents::kSolid, surface::kSky | (value > 0 ? surface::kLight : 0),
                 value);
}

std::string panel(const Box& bounds, int value, std::string_view texture) {
  const std::string shining = flagged(texture, contents::kSolid, surface::kLight, value);
  std::string text = "{\n";
  for (const Plane& plane : box_planes(bounds)) {
    text += face_on(plane, plane.normal.z < 0 ? shining : kWall);
  }
  return text + "}\n";
}

std::string light(Vec3 origin, int value, Keys keys) {
  keys.emplace_back("origin", format_numbers(origin.array()));
  keys.emplace_back("light", std::to_string(value));
  return entity("light", keys);
}

bsp::Bsp compile_unlit(const std::string& map) {
  Log log;
  const entparse::Document document = entparse::parse_document(
      map + player_start({-230, -230, 200}), "test.map", entparse::Syntax::kMap);
  qbsp::Result result = qbsp::compile(document, textures(), entparse::default_game(), {}, log);
  if (!result.portals) return result.bsp;
  return qvis::add_visibility(std::move(result.bsp), *result.portals, {}, log);
}

Lit::Lit(const std::string& map, const std::string& switches) : Lit(compile_unlit(map), switches) {}

Lit::Lit(bsp::Bsp unlit, const std::string& switches)
    : bsp(qrad::add_lighting(std::move(unlit), textures(), parse_switches(switches), log)),
      decoupled(bsp::read_decoupled_lightmaps(bsp, "test.bsp")) {}

std::vector<int> Lit::faces_at(Vec3 point, Vec3 normal, int model) const {
  std::vector<int> found;
  const bsp::Run faces = bsp.models[model].faces;
  for (int face = faces.first; face < faces.first + faces.count; ++face) {
    const Plane plane = bsp::plane_of(bsp, bsp.faces[face]);
    if (dot(plane.normal, normal) < 0.999 || std::abs(plane.distance(point)) > 0.01) continue;
    const Polygon polygon = bsp::polygon_of(bsp, bsp.faces[face]);
    bool inside = true;
    Vec3 before = polygon.back();
    for (const Vec3& corner : polygon) {
      inside = inside && dot(point - corner, normalized(cross(normal, corner - before))) < 0.01;
      before = corner;
    }
    if (inside) found.push_back(face);
  }
  return found;
}

Vec3 Lit::on_face(int index, Vec3 point, int style) const {
  const bsp::Face& face = bsp.faces[index];
  const auto slot = std::ranges::find(face.styles, style) - face.styles.begin();
  if (slot == std::ssize(face.styles)) return {};
  const bsp::LightmapExtent extent = bsp::lightmap_extent(bsp, face);
  const std::array<int, 2> size = decoupled.empty() ? extent.size : decoupled[index].size;
  const int offset = decoupled.empty() ? face.light_offset : decoupled[index].offset;
  std::array<double, 2> place{};
  for (int k = 0; k < 2; ++k) {
    place[k] = decoupled.empty()
                   ? bsp.texinfos[face.texinfo].axes[k].at(point) / 16 - extent.first[k]
                   : decoupled[index].axes[k].at(point);
  }
  Vec3 sum;
  for (int t = 0; t < size[1]; ++t) {
    for (int s = 0; s < size[0]; ++s) {
      const double weight =
          std::max(1 - std::abs(place[0] - s), 0.0) * std::max(1 - std::abs(place[1] - t), 0.0);
      const std::size_t first = offset + 3 * ((slot * size[1] + t) * size[0] + s);
      for (int k = 0; k < 3 && weight > 0; ++k) {
        sum[k] += weight * static_cast<unsigned char>(bsp.lighting.at(first + k));
      }
    }
  }
  return sum;
}

Vec3 Lit::colour(Vec3 point, Vec3 normal, int style, int model) const {
  return on_face(faces_at(point, normal, model).at(0), point, style);
}

}  // namespace quatmap::test
