#include "entparse/entity.h"

#include <algorithm>
#include <climits>

#include "base/text.h"

namespace quatmap::entparse {
namespace {

double finite_or_zero(double value) { return std::isfinite(value) ? value : 0; }

}  // namespace

const Pair* Entity::find(std::string_view key) const {
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
    if (pair->key.size() == key.size() && equal_ignoring_case(pair->key, key)) return &*pair;
  }
  return nullptr;
}

std::string_view Entity::text(std::string_view key) const {
  const Pair* pair = find(key);
  return pair != nullptr ? pair->value : std::string_view();
}

std::optional<double> Entity::number(std::string_view key) const {
  const Pair* pair = find(key);
  if (pair == nullptr) return std::nullopt;
  return finite_or_zero(leading_number(pair->value));
}

std::optional<int> Entity::integer(std::string_view key) const {
  const auto value = number(key);
  if (!value) return std::nullopt;
  return static_cast<int>(std::clamp<double>(*value, INT_MIN, INT_MAX));
}

std::optional<Vec3> Entity::vector(std::string_view key) const {
  const Pair* pair = find(key);
  if (pair == nullptr) return std::nullopt;
  std::vector<double> numbers = leading_numbers(pair->value);
  numbers.resize(3);
  return Vec3{finite_or_zero(numbers[0]), finite_or_zero(numbers[1]), finite_or_zero(numbers[2])};
}

void Entity::set(std::string_view key, std::string value) {
  set_beside(key, key, std::move(value));
}

void Entity::set_beside(std::string_view neighbour, std::string_view key, std::string value) {
  if (const Pair* pair = find(key)) {
    pairs[pair - pairs.data()].value = std::move(value);
    return;
  }
  const Pair* before = find(neighbour);
  pairs.insert(before != nullptr ? pairs.begin() + (before - pairs.data()) + 1 : pairs.end(),
               {.key = std::string(key), .value = std::move(value), .line = line});
}

void Entity::erase(std::string_view key) {
  std::erase_if(pairs, [&](const Pair& pair) { return equal_ignoring_case(pair.key, key); });
}

std::string to_token(std::string_view text) {
  std::string token = text.starts_with('}') ? "\" " : "\"";
  std::ranges::replace_copy(text, std::back_inserter(token), '"', '\'');
  return token + '"';
}

std::string write_entities(std::span<const Entity> entities) {
  std::string text;
  for (const Entity& entity : entities) {
    text += "{\n";
    for (const Pair& pair : entity.pairs) {
      text += to_token(pair.key) + ' ' + to_token(pair.value) + '\n';
    }
    text += "}\n";
  }
  return text;
}

}  // namespace quatmap::entparse
