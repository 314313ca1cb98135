#include "quatmap/render/scene.h"

#include <bitset>

#include "base/parallel.h"
#include "base/text.h"
#include "bsp/io.h"
#include "bsp/light_lumps.h"
#include "bsp/queries.h"
#include "entparse/level.h"
#include "entparse/rotator.h"
#include "entparse/sky.h"
#include "quat/rotation.h"

namespace quatmap::render {
namespace {

using entparse::Entity;
using Styles = std::bitset<256>;

constexpr std::uint32_t kStartOff = 1;

struct PlacedFace {
  int face = 0;
  Vec3 origin;
  Quat turn;
};

std::vector<PlacedFace> place_faces(const Level& level) {
  std::vector<PlacedFace> placed;
  std::vector<bool> seen(level.bsp.models.size());
  const auto place = [&](int model, Vec3 origin, const Quat& turn) {
    if (seen[model]) return;
    seen[model] = true;
    const bsp::Run faces = level.bsp.models[model].faces;
    for (int face = faces.first; face < faces.first + faces.count; ++face) {
      const std::uint32_t flags = level.bsp.texinfos[level.bsp.faces[face].texinfo].flags;
      if ((flags & (surface::kNoDraw | surface::kSky)) == surface::kNoDraw) continue;
      placed.push_back({face, origin, turn});
    }
  };
  place(0, {}, {});
  for (const Entity& entity : level.document.entities) {
    const auto model = entparse::model_in(level.bsp, entity);
    if (!model || starts_ignoring_case(entity.classname(), "trigger_")) continue;
    place(*model, entity.vector("origin").value_or(Vec3{}), entparse::starting_turn(entity));
  }
  return placed;
}

Styles styles_switched_off(const Level& level) {
  Styles off;
  for (const Entity& entity : level.document.entities) {
    const int style = entity.integer("style").value_or(0);
    if (entity.classname() == "light" && style >= bsp::kFirstSwitchedStyle &&
        style < bsp::kNoStyle && (entparse::spawnflags_of(entity) & kStartOff) != 0) {
      off.set(style);
    }
  }
  return off;
}

Texture load_texture(const assets::Textures& textures, const std::string& name) {
  constexpr assets::Rgba kDark{96, 96, 96, 255};
  constexpr assets::Rgba kPale{144, 144, 144, 255};
  return {textures.image(name).value_or(assets::Image{2, 2, {kDark, kPale, kPale, kDark}}),
          Texture::Edge::kRepeat};
}

/// The sum of the styles that are on. Empty if the lightmap is not inside its lump.
Texture load_light(const bsp::Bsp& bsp, const bsp::Face& face, const bsp::Lightmap& map,
                   const Styles& off) {
  const auto [width, height] = map.size;
  const std::int64_t styles = std::ranges::find(face.styles, bsp::kNoStyle) - face.styles.begin();
  const std::int64_t luxels = std::int64_t{width} * height;
  if (map.offset < 0 || luxels == 0 ||
      (std::ssize(bsp.lighting) - map.offset) / 3 / std::max<std::int64_t>(styles, 1) < luxels) {
    return {};
  }
  assets::Image image{width, height, std::vector<assets::Rgba>(luxels)};
  for (int style = 0; style < styles; ++style) {
    if (off[face.styles[style]]) continue;
    const char* byte = &bsp.lighting[map.offset + 3 * luxels * style];
    for (assets::Rgba& pixel : image.pixels) {
      for (int i = 0; i < 3; ++i) {
        pixel[i] = std::min(pixel[i] + static_cast<std::uint8_t>(*byte++), 255);
      }
    }
  }
  return {std::move(image), Texture::Edge::kClamp};
}

/// `axis` for points in the world, shifted and then divided by `size`.
bsp::TexAxis to_world(const bsp::TexAxis& axis, const PlacedFace& placed, double shift, int size) {
  const Vec3 direction = quat::rotate(placed.turn, Vec3(axis.direction));
  return {Vec3f(direction / size),
          static_cast<float>((axis.offset + shift - dot(direction, placed.origin)) / size)};
}

}  // namespace

Level load_level(const Path& file, const entparse::Game& game) {
  constexpr entparse::Syntax kSyntax = entparse::Syntax::kLump;
  bsp::Bsp bsp = bsp::load(file);
  entparse::Document document = entparse::parse_document(bsp.entities, to_utf8(file), kSyntax);
  const entparse::LightDialect dialect = entparse::detect_light_dialect(document.entities);
  return {std::move(bsp), std::move(document), {game, kSyntax, dialect}};
}

Scene build_scene(const Level& level, const assets::Textures& textures) {
  const bsp::Bsp& bsp = level.bsp;
  const std::vector<PlacedFace> faces = place_faces(level);
  Scene scene;
  for (const PlacedFace& placed : faces) {
    const std::string& name = bsp.texinfos[bsp.faces[placed.face].texinfo].texture;
    if (!scene.textures.contains(name)) scene.textures.emplace(name, load_texture(textures, name));
  }
  if (!level.document.entities.empty()) {
    const Entity& world = level.document.entities[0];
    scene.sky = SkyBox(textures.files(), world.has("sky") ? world.text("sky") : "unit1_",
                       entparse::sky_of(world, level.conventions.game).pose().value_or(Quat{}));
  }

  const Styles off = styles_switched_off(level);
  const std::vector<bsp::Lightmap> lightmaps =
      bsp::read_decoupled_lightmaps(bsp, level.document.file);
  scene.surfaces = parallel_map(faces.size(), [&](std::size_t i) {
    const PlacedFace& placed = faces[i];
    const bsp::Face& face = bsp.faces[placed.face];
    const bsp::TexInfo& info = bsp.texinfos[face.texinfo];
    Surface out{bsp::polygon_of(bsp, face), bsp::plane_of(bsp, face), info.flags};
    for (Vec3& point : out.polygon) point = quat::rotate(placed.turn, point) + placed.origin;
    out.plane.normal = quat::rotate(placed.turn, out.plane.normal);
    out.plane = out.plane.moved(placed.origin);

    const assets::TextureInfo& size = textures.info(info.texture);
    out.texture = &scene.textures.at(info.texture);
    out.texture_axes = {to_world(info.axes[0], placed, 0, size.width),
                        to_world(info.axes[1], placed, 0, size.height)};
    out.texels_per_unit = length(out.texture_axes[0].direction) * out.texture->width();
    if ((info.flags & (surface::kUnlit | surface::kTranslucent)) != 0) return out;

    const bsp::Lightmap map = lightmaps.empty() ? bsp::lightmap_along(bsp::polygon_of(bsp, face),
                                                                      info.axes, face.light_offset)
                                                : lightmaps[placed.face];
    out.light = load_light(bsp, face, map, off);
    for (int k = 0; k < 2 && !out.light.empty(); ++k) {
      out.light_axes[k] = to_world(map.axes[k], placed, 0.5, map.size[k]);
    }
    return out;
  });
  return scene;
}

}  // namespace quatmap::render
