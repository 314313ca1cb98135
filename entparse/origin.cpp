#include "entparse/origin.h"

#include "bsp/flags.h"
#include "entparse/entity_class.h"

namespace quatmap::entparse {

bool is_origin_brush(const Solid& solid) { return (solid.contents & contents::kOrigin) != 0; }

std::optional<Vec3> pivot_of(const Entity& entity, std::span<const Solid> solids) {
  const EntityClass* kind = find_class(entity.classname(), games::kAll);
  if (kind != nullptr && kind->is(trait::kMerged)) return std::nullopt;
  const auto brush = std::ranges::find_if(solids, is_origin_brush);
  return brush != solids.end() ? brush->bounds.centre() : entity.vector("origin");
}

}  // namespace quatmap::entparse
