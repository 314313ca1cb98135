#include "entparse/level.h"

#include <charconv>

#include "bsp/io.h"
#include "bsp/queries.h"
#include "entparse/origin.h"

namespace quatmap::entparse {

std::span<const Solid> Level::solids_of(int entity) const {
  return solids != nullptr ? solids->of_entity[entity] : std::span<const Solid>();
}

const bsp::Model* Level::model_of(int entity) const {
  if (bsp == nullptr) return nullptr;
  const auto number = entity == 0 ? 0 : model_in(*bsp, document.entities[entity]);
  return number ? &bsp->models[*number] : nullptr;
}

std::optional<Vec3> Level::pivot(int entity) const {
  return pivot_of(document.entities[entity], solids_of(entity));
}

std::vector<Vec3> Level::corners(int entity) const {
  std::vector<Vec3> points;
  for (const Solid& solid : solids_of(entity)) {
    if (is_origin_brush(solid)) continue;
    for (const SolidSide& side : solid.sides) {
      points.insert(points.end(), side.polygon.begin(), side.polygon.end());
    }
  }
  if (const bsp::Model* model = model_of(entity)) {
    const Vec3 offset = pivot(entity).value_or(Vec3{});
    for (const bsp::Face& face : model->faces.in(bsp->faces)) {
      for (const Vec3& point : bsp::polygon_of(*bsp, face)) points.push_back(point + offset);
    }
    const Box bounds = model->bounds.box().moved(offset);
    if (points.empty()) points = {bounds.low, bounds.high};
  }
  return points;
}

Geometry::Geometry(const EntityFile& file, const assets::Textures& textures)
    : document_(file.document) {
  if (file.container) bsp_ = bsp::decode(*file.container, document_.file);
  if (document_.syntax == Syntax::kMap) solids_ = build_solids(document_, textures);
}

std::optional<int> model_number(const Entity& entity) {
  const std::string_view model = entity.text("model");
  if (!model.starts_with('*')) return std::nullopt;
  int number = 0;
  const char* end = model.data() + model.size();
  const auto [stop, error] = std::from_chars(model.data() + 1, end, number);
  return error == std::errc() && stop == end && number >= 0 ? std::optional(number) : std::nullopt;
}

std::optional<int> model_in(const bsp::Bsp& bsp, const Entity& entity) {
  const std::optional<int> number = model_number(entity);
  return number > 0 && number < std::ssize(bsp.models) ? number : std::nullopt;
}

}  // namespace quatmap::entparse
