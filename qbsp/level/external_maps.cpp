#include "qbsp/level/external_maps.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"
#include "entparse/spawn_data.h"
#include "qbsp/level/items.h"
#include "quat/rotation.h"

namespace quatmap::qbsp {
namespace {

using entparse::Entity;

constexpr double kLeastScale = 1.0 / 1024;

[[noreturn]] void refuse(const Item& item, const std::string& cause) {
  throw InputError({item.source.document->file, item.source.line}, cause);
}

Quat rotation_of(const Entity& keys) {
  const double yaw = keys.number("_external_map_angle").value_or(0);
  return quat::from_euler(keys.vector("_external_map_angles").value_or(Vec3{0, yaw, 0}));
}

Transform placement_of(const Item& marker) {
  std::vector<double> scale = leading_numbers(marker.keys.text("_external_map_scale"));
  if (scale.size() < 2) scale = std::vector(3, scale.empty() ? 1 : scale[0]);
  const auto is_usable = [](double factor) {
    return std::abs(factor) >= kLeastScale && std::abs(factor) <= 1 / kLeastScale;
  };
  if (scale.size() != 3 || !std::ranges::all_of(scale, is_usable)) {
    refuse(marker, "_external_map_scale must be one or three numbers from 1/1024 to 1024 in size");
  }
  Transform placement{.offset = marker.keys.vector("origin").value_or(Vec3{})};
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 column = quat::rotate(rotation_of(marker.keys), unit_vector(axis));
    // Quarter turns must keep axial planes exactly axial.
    for (int k = 0; k < 3; ++k) {
      if (std::abs(column[k] - std::round(column[k])) < tolerance::kParallel) {
        column[k] = std::round(column[k]);
      }
    }
    placement.columns[axis] = column * scale[axis];
  }
  return placement;
}

class Importer {
 public:
  Importer(Level& level, const assets::Textures& textures, const entparse::Game& game, Log& log)
      : level_(level), textures_(textures), game_(game), log_(log) {}

  std::vector<Item> expand(std::vector<Item> items, int depth) {
    std::vector<Item> expanded;
    expanded.reserve(items.size());
    for (Item& item : items) {
      if (!equal_ignoring_case(item.keys.classname(), "misc_external_map")) {
        expanded.push_back(std::move(item));
        continue;
      }
      if (depth == limits::kNesting) {
        refuse(item, fmt::format("external maps nest over {} deep; does one include itself?",
                                 limits::kNesting));
      }
      std::vector<Item> parts = expand(load(item), depth + 1);
      place(parts, item);
      std::ranges::move(parts, std::back_inserter(expanded));
    }
    return expanded;
  }

 private:
  std::vector<Item> load(const Item& marker) {
    std::string name(marker.keys.text("_external_map"));
    std::ranges::replace(name, '\\', '/');
    const Path path =
        path_from_utf8(marker.source.document->file).parent_path() / path_from_utf8(name);
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
      refuse(marker,
             fmt::format("_external_map must name a map, and \"{}\" is no file", to_utf8(path)));
    }
    const auto& document = level_.external_maps.emplace_back(std::make_unique<entparse::Document>(
        entparse::parse_document(read_file(path), to_utf8(path), entparse::Syntax::kMap)));
    entities_ += document->entities.size();
    bytes_ += document->text.size();
    if (entities_ > limits::kEntities || bytes_ > limits::kFileBytes) {
      refuse(marker, "the external maps add up to more than one map may hold");
    }
    return read_items(*document, textures_, game_, true, log_);
  }

  void place(std::vector<Item>& parts, const Item& marker) const {
    const Transform placement = placement_of(marker);
    for (Item& part : parts) {
      for (Brush& brush : part.brushes) transform(brush, placement);
      if (part.pivot) part.pivot = placement.point(*part.pivot);
      if (const auto origin = part.keys.vector("origin")) {
        part.keys.set("origin", format_numbers(placement.point(*origin).array()));
      }
      entparse::turn_entity(part.keys, rotation_of(marker.keys), game_);
      for (const Brush& brush : part.brushes) {
        if (max_component(max(-brush.bounds.low, brush.bounds.high)) <= limits::kCoordinate) {
          continue;
        }
        refuse(marker,
               fmt::format("this puts brushes past the limit of {} units", limits::kCoordinate));
      }
    }
    adopt(parts, marker);
  }

  /// The external world becomes an entity with the marker's keys and the class that it asks for.
  void adopt(std::vector<Item>& parts, const Item& marker) const {
    const std::string_view asked = marker.keys.text("_external_map_classname");
    Item& whole = parts[0];
    whole.keys.pairs = marker.keys.pairs;
    whole.keys.set("classname", std::string(asked.empty() ? "func_group" : asked));
    whole.keys.erase("origin");
    whole.source = marker.source;
    if (asked.empty() || equal_ignoring_case(asked, "func_group")) return;
    // A rotator turns about the marker.
    const entparse::EntityClass* known = game_.find_class(asked);
    if (known != nullptr && known->needs_pivot.holds(whole.keys)) {
      whole.pivot = marker.keys.vector("origin");
    }
    const auto is_group = [](const Item& part) {
      return equal_ignoring_case(part.keys.classname(), "func_group");
    };
    for (Item& part : parts) {
      if (is_group(part)) std::ranges::move(part.brushes, std::back_inserter(whole.brushes));
    }
    whole.is_brush_entity = true;
    std::erase_if(parts, is_group);
  }

  Level& level_;
  const assets::Textures& textures_;
  const entparse::Game& game_;
  Log& log_;
  std::size_t entities_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

void import_external_maps(Level& level, const assets::Textures& textures,
                          const entparse::Game& game, Log& log) {
  level.items = Importer(level, textures, game, log).expand(std::move(level.items), 0);
}

}  // namespace quatmap::qbsp
