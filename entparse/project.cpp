#include "entparse/project.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "entparse/document.h"

namespace quatmap::entparse {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::string_view, 7> kSettings{"game", "basedir", "moddir", "path",
                                                    "defs", "allow",   "strict"};

std::string without_code(const Json::exception& error) {
  const std::string_view text = error.what();
  return std::string(text.substr(text.find("] ") + 2));
}

Json read_json(const Path& path) {
  const std::string bytes = read_file(path);
  refuse_utf16(bytes, to_utf8(path));
  const std::string text = as_utf8(bytes);
  try {
    return Json::parse(text, nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    const auto lines = std::ranges::count(std::string_view(text).substr(0, error.byte - 1), '\n');
    const std::string_view cause = error.what();
    throw InputError({to_utf8(path), static_cast<int>(lines) + 1},
                     std::string(cause.substr(cause.find(": ") + 2)));
  } catch (const Json::out_of_range& error) {
    throw InputError({to_utf8(path)}, without_code(error));
  }
}

/// Throws UsageError or a JSON error for a bad setting.
void apply_setting(SharedOptions& options, const std::string& key, const Json& value,
                   const Path& folder) {
  const auto path_of = [&](const Json& item) {
    auto text = item.get<std::string>();
    std::ranges::replace(text, '\\', '/');
    return (folder / path_from_utf8(text)).lexically_normal();
  };
  // Iterating a lone value yields that value, so a list of one needs no brackets.
  if (key == "game") {
    options.game = options.game.value_or(std::string(game_named(value.get<std::string>()).name));
  } else if (key == "basedir" || key == "moddir") {
    Path& given = key == "basedir" ? options.folders.base : options.folders.mod;
    if (given.empty()) given = path_of(value);
  } else if (key == "path" || key == "defs") {
    for (const Json& item : value) {
      (key == "path" ? options.folders.extra : options.definitions).push_back(path_of(item));
    }
  } else if (key == "allow") {
    for (const Json& item : value) options.console.allowed_rules.push_back(item.get<std::string>());
  } else if (key == "strict") {
    options.strict |= value.get<bool>();
  } else if (!key.starts_with('_') && !key.starts_with('$')) {
    std::string known;
    for (const std::string_view setting : kSettings) {
      known.append(known.empty() ? "" : ", ") += setting;
    }
    throw UsageError("there is no such setting; there are " + known);
  }
}

void apply_project(SharedOptions& options, const Path& path) {
  const Json json = read_json(path);
  if (!json.is_object()) throw InputError({to_utf8(path)}, "expected settings between { and }");
  for (const auto& [key, value] : json.items()) {
    try {
      apply_setting(options, to_lower(key), value, path.parent_path());
    } catch (const UsageError& error) {
      throw InputError({to_utf8(path)}, fmt::format("\"{}\": {}", key, error.what()));
    } catch (const Json::type_error& error) {
      throw InputError({to_utf8(path)}, fmt::format("\"{}\": {}", key, without_code(error)));
    }
  }
}

}  // namespace

std::optional<Path> find_project_file(const Path& file) {
  std::error_code error;
  Path folder = std::filesystem::absolute(file, error).lexically_normal();
  while (folder.has_relative_path()) {
    folder = folder.parent_path();
    if (std::filesystem::is_regular_file(folder / "quatmap.json", error)) {
      return folder / "quatmap.json";
    }
  }
  return std::nullopt;
}

SharedOptions with_project(SharedOptions options, const Path& file) {
  if (const auto path = find_project_file(file)) apply_project(options, *path);
  std::vector<std::string> rules;
  for (const std::string& list : options.console.allowed_rules) {
    for (std::string& rule : split_list(list)) rules.push_back(std::move(rule));
  }
  options.console.allowed_rules = std::move(rules);
  return options;
}

const Game& game_of(const SharedOptions& options) {
  return options.game ? game_named(*options.game) : default_game();
}

}  // namespace quatmap::entparse
