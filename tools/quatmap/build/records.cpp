#include "quatmap/build/records.h"

#include <set>

#include "entparse/commands/json.h"
#include "quatmap/json.h"

namespace quatmap::build {
namespace {

using driver::Json;

Json to_json(const Job& job) {
  const Outcome& outcome = job.outcome();
  Json json{{"map", to_utf8(job.map())},
            {"bsp", outcome.written ? Json(to_utf8(job.output())) : Json()},
            {"ok", outcome.ok},
            {"leaked", outcome.leaked},
            {"seconds", {{"total", outcome.seconds}}},
            {"counts", Json::object()},
            {"engines", driver::to_json(outcome.verdicts)},
            {"findings", Json::parse(entparse::findings_as_json(outcome.findings))["findings"]},
            {"inputs", Json::array()}};
  for (const auto& [name, seconds] : outcome.steps) json["seconds"][name] = seconds;
  for (const bsp::Limit& limit : outcome.limits) json["counts"][limit.what] = limit.used;
  for (const Path& input : outcome.inputs) json["inputs"].push_back(to_utf8(input));
  return json;
}

std::string make_word(const Path& path) {
  std::string word;
  for (const char8_t c : path.generic_u8string()) {
    if (c == ' ' || c == '#') word += '\\';
    if (c == '$') word += '$';
    word += static_cast<char>(c);
  }
  return word;
}

}  // namespace

std::string json_report(std::span<const Job> jobs) {
  Json maps = Json::array();
  for (const Job& job : jobs) maps.push_back(to_json(job));
  return driver::to_text({{"maps", maps}});
}

std::string depfile(std::span<const Job> jobs) {
  std::string text;
  std::set<std::string> inputs;
  for (const Job& job : jobs) {
    text += make_word(job.output()) + ":";
    for (const Path& input : job.outcome().inputs) {
      text.append(" \\\n  ") += *inputs.insert(make_word(input)).first;
    }
    text += '\n';
  }
  // Empty rules let Make go on when one of these files has been removed.
  for (const std::string& input : inputs) text += input + ":\n";
  return text;
}

}  // namespace quatmap::build
