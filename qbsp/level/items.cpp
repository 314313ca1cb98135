#include "qbsp/level/items.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/text.h"
#include "bsp/flags.h"
#include "entparse/editor.h"
#include "entparse/lint.h"
#include "entparse/origin.h"
#include "qbsp/level/texture_axes.h"

namespace quatmap::qbsp {
namespace {

using entparse::Document;
using entparse::Entity;

constexpr std::size_t kLongestTextureName = 31;

struct Converted {
  Brush brush;
  std::vector<Diagnostic> warnings;
};

Converted convert(entparse::Solid& solid, Source source) {
  source.brush = solid.number;
  source.line = solid.line;
  Converted result{{.bounds = solid.bounds, .fill = {solid.contents}, .source = source}};
  const entparse::FaceFlags& first = solid.sides[0].flags;
  const bool opaque_first = (first.flags & (surface::kTranslucent | surface::kAlphaTest)) == 0 &&
                            (first.contents & contents::kWindow) == 0;
  if (opaque_first && (solid.contents & contents::kWindow) != 0) {
    result.brush.fill.solidity = Solidity::kDoubtful;
  }
  result.brush.sides.reserve(solid.sides.size());
  for (entparse::SolidSide& side : solid.sides) {
    // No engine looks at the sky's alignment, and without one its faces merge.
    const bool sky = (side.flags.flags & surface::kSky) != 0;
    const auto axes = sky ? std::nullopt : texture_axes(side);
    if (!axes && (side.flags.flags & (surface::kSky | surface::kNoDraw)) == 0) {
      result.warnings.push_back(source.locate(
          {.rule = "texture-degenerate",
           .where = {"", side.face.line},
           .message = "the texture axes of this face do not span it, so default ones are used",
           .mend = "reset its alignment",
           .position = centre(side.polygon).array()}));
    }
    if (side.face.texture.size() > kLongestTextureName) {
      result.warnings.push_back(source.locate(
          {.rule = "texture-name",
           .where = {"", side.face.line},
           .message = fmt::format(
               "a BSP holds {} letters of a texture's name, so engines will not find {}",
               kLongestTextureName, side.face.texture),
           .mend = "rename the texture",
           .position = centre(side.polygon).array()}));
    }
    const Surface drawn{side.face.texture, side.texture,
                        axes ? *axes : default_axes(side.plane.normal), side.flags.flags,
                        side.flags.value};
    result.brush.sides.push_back({side.plane, std::move(side.polygon), drawn});
  }
  solid.sides = std::vector<entparse::SolidSide>();
  return result;
}

void check(const Document& document, const entparse::Solids& solids, const entparse::Game& game,
           const std::vector<bool>& omitted, bool is_external, Log& log) {
  std::vector<Diagnostic> findings = entparse::lint(document, solids, game);
  // An external map is only a part, so that its targets and its want of a start point mean nothing.
  std::erase_if(findings, [&](const Diagnostic& finding) {
    return (finding.entity && omitted[*finding.entity]) ||
           (is_external && !entparse::stops_compile(finding));
  });
  std::ranges::copy_if(
      solids.diagnostics, std::back_inserter(findings),
      [&](const Diagnostic& warning) { return !omitted[warning.entity.value_or(0)]; });
  entparse::report_briefly(findings, log);
  const auto errors = std::ranges::count_if(findings, [&](const Diagnostic& finding) {
    return entparse::stops_compile(finding) && !log.allows(finding.rule);
  });
  if (errors > 0) {
    throw InputError(
        {document.file},
        fmt::format("nothing was written, because of the error{} above", errors == 1 ? "" : "s"));
  }
}

}  // namespace

std::vector<Item> read_items(const Document& document, const assets::Textures& textures,
                             const entparse::Game& game, bool is_external, Log& log) {
  if (document.entities.empty()) throw InputError({document.file}, "the map is empty");
  if (!equal_ignoring_case(document.entities[0].classname(), "worldspawn")) {
    throw InputError({document.file, document.entities[0].line},
                     "the first entity must be worldspawn");
  }
  entparse::Solids solids = entparse::build_solids(document, textures);
  const std::vector<bool> omitted = entparse::find_omitted(document.entities);
  check(document, solids, game, omitted, is_external, log);

  std::vector<Item> items;
  std::vector<std::pair<std::size_t, entparse::Solid*>> owned;
  for (int e = 0; e < std::ssize(document.entities); ++e) {
    if (omitted[e] && e != 0) continue;
    const Entity& entity = document.entities[e];
    Item& item = items.emplace_back(Item{.keys = {.pairs = entity.pairs, .line = entity.line},
                                         .is_brush_entity = !entity.brushes.empty(),
                                         .source = {&document, e, std::nullopt, entity.line}});
    if (omitted[e] || entity.brushes.empty()) continue;
    item.pivot = entparse::pivot_of(entity, solids.of_entity[e]);
    for (entparse::Solid& solid : solids.of_entity[e]) {
      if ((solid.contents & contents::kOrigin) == 0) owned.emplace_back(items.size() - 1, &solid);
    }
  }
  std::vector<Converted> converted = parallel_map(owned.size(), [&](std::size_t i) {
    return convert(*owned[i].second, items[owned[i].first].source);
  });
  std::vector<Diagnostic> warnings;
  for (std::size_t i = 0; i < owned.size(); ++i) {
    std::ranges::move(converted[i].warnings, std::back_inserter(warnings));
    items[owned[i].first].brushes.push_back(std::move(converted[i].brush));
  }
  entparse::report_briefly(warnings, log);
  return items;
}

void transform(Brush& brush, const Transform& by) {
  // What is measured by a dot product moves by the inverse transpose.
  const auto measure = [&](Vec3 v) {
    Vec3 sum;
    for (int axis = 0; axis < 3; ++axis) {
      sum += by.columns[axis] * (v[axis] / dot(by.columns[axis], by.columns[axis]));
    }
    return sum;
  };
  const bool mirrors = dot(cross(by.columns[0], by.columns[1]), by.columns[2]) < 0;
  brush.bounds = {};
  for (auto& [plane, polygon, drawn] : brush.sides) {
    const Vec3 normal = measure(plane.normal);
    plane = Plane{normalized(normal), plane.dist / length(normal)}.moved(by.offset);
    for (Vec3& point : polygon) brush.bounds.add(point = by.point(point));
    if (mirrors) std::ranges::reverse(polygon);
    for (auto& [direction, offset] : drawn.axes) {
      direction = measure(direction);
      offset -= dot(direction, by.offset);
    }
  }
}

Brush box_brush(const Box& bounds, const Brush& textured_like) {
  Brush brush{.bounds = bounds,
              .fill = {.contents = contents::kSolid, .solidity = Solidity::kStructural},
              .source = textured_like.source};
  const Surface& like = textured_like.sides[0].surface;
  for (const Plane& plane : box_planes(bounds)) {
    brush.sides.push_back({plane,
                           polygon_across(plane, bounds),
                           {like.texture, like.info, default_axes(plane.normal)}});
  }
  return brush;
}

}  // namespace quatmap::qbsp
