#include "qrad/keys.h"

#include "base/text.h"

namespace quatmap::qrad {
namespace {

constexpr double kLargestNumber = 1e9;

bool is_spelling(std::string_view key, std::string_view name) {
  return equal_ignoring_case(key.substr(key.starts_with('_') ? 1 : 0), name);
}

}  // namespace

std::optional<std::string_view> Keys::text(const Names& names) {
  std::optional<std::string_view> found;
  for (const std::string& name : names.all) {
    std::optional<std::string_view> last;
    for (std::size_t i = 0; i < read_.size(); ++i) {
      const entparse::Pair& pair = entity_->pairs[i];
      if (!is_spelling(pair.key, name)) continue;
      read_[i] = true;
      if (!trim(pair.value).empty()) last = pair.value;
    }
    if (!found) found = last;
  }
  return found;
}

std::vector<float> Keys::numbers(const Names& names) {
  std::vector<float> numbers;
  for (const double number : leading_numbers(text(names).value_or(""))) {
    const double finite = std::isfinite(number) ? number : 0;
    numbers.push_back(static_cast<float>(std::clamp(finite, -kLargestNumber, kLargestNumber)));
  }
  return numbers;
}

std::optional<float> Keys::number(const Names& names) {
  const std::vector<float> all = numbers(names);
  return all.empty() ? std::nullopt : std::optional(all[0]);
}

std::optional<Vec3f> Keys::vector(const Names& names) {
  std::vector<float> all = numbers(names);
  if (all.empty()) return std::nullopt;
  all.resize(3);
  return Vec3f{all[0], all[1], all[2]};
}

bool Keys::choice(const Names& names, bool fallback) {
  const float value = number(names, 0);
  return value == 0 ? fallback : value > 0;
}

std::optional<Rgb> Keys::colour(const Names& names) {
  const std::optional<Rgb> value = vector(names);
  return value && peak(*value) > 1 ? *value / 255 : value;
}

std::optional<Rgb> Keys::hue(const Names& names) {
  const std::optional<Rgb> value = vector(names);
  return value ? std::optional(full_strength(*value)) : value;
}

std::vector<std::string_view> Keys::unread() const {
  std::vector<std::string_view> keys;
  for (std::size_t i = 0; i < read_.size(); ++i) {
    if (!read_[i]) keys.emplace_back(entity_->pairs[i].key);
  }
  return keys;
}

Rgb full_strength(Rgb colour) { return peak(colour) > 0 ? colour / peak(colour) : colour; }

}  // namespace quatmap::qrad
