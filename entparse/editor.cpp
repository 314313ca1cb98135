#include "entparse/editor.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace quatmap::entparse {
namespace {

constexpr int kDeepestGroup = 256;  // Ends a chain of groups that contain each other.

}  // namespace

bool is_source_only_key(std::string_view key) {
  constexpr std::array<std::string_view, 11> kKeys{"",
                                                   "mapversion",
                                                   "wad",
                                                   "_generator",
                                                   "_lint_allow",
                                                   "_mirrorinside",
                                                   "_noclipfaces",
                                                   "_chop_order",
                                                   "_chop",
                                                   "_omitbrushes",
                                                   "_nofill"};
  return starts_ignoring_case(key, "_tb_") || starts_ignoring_case(key, "_external_map") ||
         std::ranges::any_of(kKeys,
                             [&](std::string_view each) { return equal_ignoring_case(key, each); });
}

std::vector<bool> find_omitted(std::span<const Entity> entities) {
  std::map<std::string_view, const Entity*> containers;
  for (const Entity& entity : entities) {
    if (entity.has("_tb_id")) containers.emplace(entity.text("_tb_id"), &entity);
  }
  const auto layer_of = [&](const Entity* entity) {
    for (int depth = 0; depth < kDeepestGroup; ++depth) {
      if (entity->text("_tb_type") == "_tb_layer") return entity;
      const auto parent =
          containers.find(entity->text(entity->has("_tb_group") ? "_tb_group" : "_tb_layer"));
      if (parent == containers.end()) break;
      entity = parent->second;
    }
    return entities.data();  // The default layer's keys are on worldspawn.
  };
  std::vector<bool> omitted;
  omitted.reserve(entities.size());
  for (const Entity& entity : entities) {
    omitted.push_back(layer_of(&entity)->integer("_tb_layer_omit_from_export") == 1);
  }
  return omitted;
}

}  // namespace quatmap::entparse
