#include "entparse/commands/json.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "entparse/lint/rules.h"

namespace quatmap::entparse {
namespace {

using Json = nlohmann::ordered_json;

std::string to_text(const Json& json) { return json.dump(2) + "\n"; }

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// With a float's digits, which is all that a game keeps, and no -0.
Json number(double value) { return leading_number(format_number(value)); }

Json numbers(std::span<const double> values) {
  Json list = Json::array();
  for (const double value : values) list.push_back(number(value));
  return list;
}

std::string uri_of(const std::string& file) {
  const Path path = path_from_utf8(file);
  const std::u8string generic = path.generic_u8string();
  std::string uri = !path.is_absolute() ? "" : generic.starts_with('/') ? "file://" : "file:///";
  for (const unsigned char c : generic) {
    const bool plain =
        (c < 0x80 && std::isalnum(c) != 0) ||
        std::string_view("/-._~").find(static_cast<char>(c)) != std::string_view::npos ||
        (c == ':' && path.is_absolute());
    uri += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return uri;
}

Json sarif_result(const Diagnostic& finding) {
  Json place;
  place["artifactLocation"]["uri"] = uri_of(finding.where.file);
  if (finding.where.line > 0) place["region"]["startLine"] = finding.where.line;
  Json result{{"ruleId", finding.rule}, {"level", name_of(finding.severity)}};
  result["message"]["text"] = as_utf8(full_message(finding));
  result["locations"][0]["physicalLocation"] = std::move(place);
  return result;
}

}  // namespace

std::string entities_as_json(std::span<const Entity> entities) {
  Json list = Json::array();
  for (const Entity& entity : entities) {
    Json& keys = list.emplace_back(Json::object());
    for (const Pair& pair : entity.pairs) keys[as_utf8(pair.key)] = as_utf8(pair.value);
  }
  return to_text({{"entities", std::move(list)}});
}

std::string findings_as_json(std::span<const Diagnostic> findings) {
  Json list = Json::array();
  for (const Diagnostic& finding : findings) {
    list.push_back({{"file", as_utf8(finding.where.file)},
                    {"line", finding.where.line},
                    {"entity", or_null(finding.entity)},
                    {"classname", as_utf8(finding.classname)},
                    {"rule", finding.rule},
                    {"severity", name_of(finding.severity)},
                    {"message", as_utf8(full_message(finding))}});
  }
  return to_text({{"findings", std::move(list)}});
}

std::string findings_as_sarif(std::span<const Diagnostic> findings) {
  Json run;
  Json& driver = run["tool"]["driver"];
  driver["name"] = "entparse";
  for (const Rule& rule : all_rules()) {
    Json& entry = driver["rules"].emplace_back(Json{{"id", rule.id}});
    entry["fullDescription"]["text"] = rule.explanation;
    entry["defaultConfiguration"]["level"] = name_of(rule.severity);
  }
  run["results"] = Json::array();
  for (const Diagnostic& finding : findings) run["results"].push_back(sarif_result(finding));
  return to_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                  {"version", "2.1.0"},
                  {"runs", Json::array({std::move(run)})}});
}

std::string spins_as_json(std::span<const SpinReport> spins, const Game& game) {
  Json list = Json::array();
  for (const SpinReport& spin : spins) {
    Json& entry = list.emplace_back(
        Json{{"entity", spin.entity},
             {"line", spin.line},
             {"classname", spin.classname},
             {"targetname", as_utf8(spin.targetname)},
             {"pivot", spin.pivot ? numbers(spin.pivot->array()) : Json()},
             {"axis", numbers(spin.axis.array())},
             {"swept_radius", spin.swept_radius ? number(*spin.swept_radius) : Json()},
             {"speed", number(spin.speed)},
             {"time_to_full_speed", number(spin.seconds_to_full_speed)},
             {"time_to_stop", number(spin.seconds_to_stop)}});
    for (const SpinFrame& frame : spin.frames) {
      entry["frames"].push_back({{"time", number(frame.time)},
                                 {"state", name_of(frame.state)},
                                 {"speed", number(frame.speed)},
                                 {"quat", numbers(frame.orientation.array())}});
    }
  }
  return to_text({{"game", game.name}, {"rotators", std::move(list)}});
}

}  // namespace quatmap::entparse
