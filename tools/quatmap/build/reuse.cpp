#include "quatmap/build/reuse.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "entparse/entity_class.h"
#include "entparse/level.h"

namespace quatmap::build {
namespace {

using entparse::Entity;

/// Light compilers read classes that start with "light", and elsewhere only keys with underscores.
bool has_light_keys(const Entity& entity) {
  return entparse::gives_light(entity) ||
         std::ranges::any_of(entity.pairs, [](const entparse::Pair& pair) {
           return pair.key.starts_with('_') && pair.key != "_quat";
         });
}

}  // namespace

std::string brushwork_of(const entparse::Document& map) {
  std::string text;
  for (const Entity& entity : map.entities) {
    // A func_group with no brushes can be a layer that leaves out others.
    if (text.empty() || !entity.brushes.empty() ||
        starts_ignoring_case(entity.classname(), "func_")) {
      text += entity.range.in(map.text);
    }
  }
  return text;
}

std::string light_keys_of(const std::string& lump) {
  const std::vector<Entity> entities =
      entparse::parse_document(lump, {}, entparse::Syntax::kLump).entities;
  std::set<std::string> names;  // Whatever might be the name of a light's target.
  for (const Entity& entity : entities) {
    if (&entity != entities.data() && !has_light_keys(entity)) continue;
    for (const entparse::Pair& pair : entity.pairs) names.insert(to_lower(pair.value));
  }
  std::string text;
  for (const Entity& entity : entities) {
    const bool aimed_at =
        entity.has("targetname") && names.contains(to_lower(entity.text("targetname")));
    if (text.empty() || aimed_at || has_light_keys(entity) || entparse::model_number(entity)) {
      text += entity.range.in(lump);
    }
  }
  return text;
}

std::optional<Stamp> stamp_of(const Path& file) {
  std::error_code absent;
  const Stamp stamp{std::filesystem::last_write_time(file, absent),
                    std::filesystem::file_size(file, absent)};
  return absent ? std::nullopt : std::optional(stamp);
}

AssetState::AssetState(const assets::SearchPath& search, std::span<const Path> files,
                       std::filesystem::file_time_type start)
    : lookups_(search.lookups()) {
  const auto now = std::filesystem::file_time_type::clock::now();
  for (const Path& file : files) {
    std::optional<Stamp>& stamp = stamps_[file] = stamp_of(file);
    if (stamp && stamp->time > start && stamp->time <= now) stamp.reset();
  }
}

bool AssetState::unchanged() const {
  return std::ranges::all_of(stamps_,
                             [](const auto& file) { return stamp_of(file.first) == file.second; });
}

bool AssetState::found_alike_in(const assets::SearchPath& search) const {
  for (const auto& lookup : lookups_) (void)search.read(lookup.first, 0);
  return search.lookups() == lookups_;
}

void AssetState::restamp() {
  for (auto& [file, stamp] : stamps_) stamp = stamp_of(file);
}

}  // namespace quatmap::build
