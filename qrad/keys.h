#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "entparse/entity.h"
#include "qrad/rig.h"

namespace quatmap::qrad {

/// An entity's light keys. It remembers which were read, so that the rest can be reported.
/// Names are given without the leading underscore, which mappers may write or leave out.
class Keys {
 public:
  /// The spellings of one key, preferred first.
  struct Names {
    Names(const char* name) : all{name} {}
    Names(const std::string& name) : all{name} {}
    Names(std::initializer_list<std::string> names) : all(names) {}

    std::vector<std::string> all;
  };

  explicit Keys(const entparse::Entity& entity) : entity_(&entity), read_(entity.pairs.size()) {}

  [[nodiscard]] const entparse::Entity& entity() const { return *entity_; }

  /// An empty value counts as none. Numbers are clamped to a range that cannot overflow later.
  std::optional<std::string_view> text(const Names& names);
  std::vector<float> numbers(const Names& names);
  std::optional<float> number(const Names& names);
  float number(const Names& names, float fallback) { return number(names).value_or(fallback); }
  std::optional<Vec3f> vector(const Names& names);

  /// 1 is on and -1 is off; 0 or no key leaves `fallback`.
  bool choice(const Names& names, bool fallback);

  /// From 0 to 1, or from 0 to 255 if a channel is above 1.
  std::optional<Rgb> colour(const Names& names);

  /// With the strongest channel at 1.
  std::optional<Rgb> hue(const Names& names);

  [[nodiscard]] std::vector<std::string_view> unread() const;

 private:
  const entparse::Entity* entity_;
  std::vector<bool> read_;
};

/// Black stays black.
[[nodiscard]] Rgb full_strength(Rgb colour);

/// id's tools count light levels in 128s, and others in bytes. No level is meant as 2 bytes.
[[nodiscard]] inline float level_in_bytes(float level) { return level <= 2 ? level * 128 : level; }

}  // namespace quatmap::qrad
