#include "cli/spelling.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "cli/aliases.h"

namespace quatmap::cli {
namespace {

bool is_option(const std::string& word) { return word.size() > 1 && word[0] == '-'; }

unsigned stage_named(std::string_view word) {
  if (!word.starts_with('-')) return 0;
  word.remove_prefix(word.starts_with("--") ? 2 : 1);
  for (const auto& [name, stage] : kStageNames) {
    if (equal_ignoring_case(word, name)) return stage;
  }
  return 0;
}

std::string suggestion(std::string_view typed, const std::vector<std::string_view>& names,
                       std::string_view dashes) {
  const auto near = near_spelling(typed, names);
  return near ? fmt::format("did you mean {}{}?", dashes, *near) : "see --help";
}

/// Takes the subcommand's name out of `words`. A build needs none if it starts with a .map or
/// has stage switches: `quatmap -bsp -vis FILE`.
const Command* take_subcommand(const Command& program, std::vector<std::string>& words) {
  const bool staged = std::ranges::any_of(words, stage_named) ||
                      (!words.empty() && extension_of(path_from_utf8(words[0])) == ".map");
  std::vector<std::string_view> names;
  for (auto word = words.begin(); word != words.end(); ++word) {
    for (const Command& subcommand : program.subcommands) {
      if (*word != subcommand.name) continue;
      words.erase(word);
      return &subcommand;
    }
    if (staged || !is_option(words[0])) break;
  }
  for (const Command& subcommand : program.subcommands) {
    if (staged && subcommand.stages != 0) return &subcommand;
    names.push_back(subcommand.name);
  }
  if (names.empty() || words.empty() || is_option(words[0]) || program.action) return nullptr;
  throw UsageError(
      fmt::format("unknown command {}; {}", words[0], suggestion(words[0], names, "")));
}

class Speller {
 public:
  Speller(const Command& command, Words words)
      : command_(command), left_(words), dialect_(dialect_of(words)) {}

  Respelt run() {
    while (!left_.empty() && left_[0] != "--") {
      if (const std::string word = take(); is_option(word)) {
        read_option(word);
      } else {
        has_file_ = true;
        // CLI11 would take the map "[clan]" for a list.
        out_.words.push_back(word.starts_with('[') && word.ends_with(']') ? "./" + word : word);
      }
    }
    out_.words.insert(out_.words.end(), left_.begin(), left_.end());
    return out_;
  }

 private:
  std::string take() { return std::exchange(left_, left_.subspan(1))[0]; }

  void read_option(const std::string& word) {
    const std::string typed = word.substr(word[1] == '-' ? 2 : 1);
    const std::string name = to_lower(typed.substr(0, typed.find('=')));
    if (name == "h" || name == "help" || name == "version") {
      return out_.words.push_back(name == "h" ? "--help" : "--" + name);
    }
    const auto option = std::ranges::find(command_.options, name, &Option::name);
    const Alias* alias = nullptr;
    if (option == command_.options.end()) {
      // After `quatmap -rad`, a switch first means what it does to that stage.
      alias = find_alias(name, scope_, dialect_);
      if (alias == nullptr) alias = find_alias(name, command_.stages, dialect_);
      if (alias == nullptr) refuse(word, name);
    }
    narrow_scope(stage_named(word));

    const std::vector<std::string> values = take_values(
        name, alias != nullptr ? alias->value : option->value, typed.substr(name.size()));
    if (alias == nullptr) {
      out_.words.push_back("--" + name);
    } else if (alias->ours.empty()) {
      out_.ignored += " -" + name;
      return;
    } else {
      for (const std::string_view part : split_words(alias->ours)) out_.words.emplace_back(part);
    }
    out_.words.insert(out_.words.end(), values.begin(), values.end());
  }

  /// Stage switches that stand together share the options that follow them.
  void narrow_scope(unsigned stage) {
    if (stage != 0) scope_ = (after_stage_ ? scope_ : 0) | stage;
    after_stage_ = stage != 0;
  }

  /// `attached` is empty, or the "=3" of "--threads=3".
  std::vector<std::string> take_values(std::string_view name, std::string_view pattern,
                                       const std::string& attached) {
    const std::size_t count = split_words(pattern).size();
    std::vector<std::string> values;
    if (!attached.empty()) values.push_back(attached.substr(1));
    if (values.size() > count) throw UsageError(fmt::format("--{} takes no value", name));
    if (pattern.starts_with('[') && values.empty()) {
      // A last word that is a number is still the map, if none has been named.
      const bool given = left_.size() > (has_file_ ? 0 : 1) && parse_number(left_[0]);
      values.push_back(given ? take() : std::string(kLeftOut));
    }
    while (values.size() < count) {
      if (left_.empty()) throw UsageError(fmt::format("--{} needs {}", name, pattern));
      values.push_back(take());
    }
    return values;
  }

  [[noreturn]] void refuse(const std::string& word, std::string_view name) const {
    std::vector<std::string_view> names;
    names.reserve(command_.options.size());
    for (const Option& option : command_.options) names.push_back(option.name);
    std::ranges::copy(alias_names(command_.stages), std::back_inserter(names));
    throw UsageError(fmt::format("unknown option {}; {}", word, suggestion(name, names, "--")));
  }

  const Command& command_;
  Words left_;
  Dialect dialect_;
  Respelt out_;
  unsigned scope_ = 0;  // The stages whose switches came last.
  bool after_stage_ = false;
  bool has_file_ = false;
};

}  // namespace

Respelt respell(const Command& program, std::vector<std::string> words) {
  const Command* subcommand = take_subcommand(program, words);
  if (subcommand == nullptr) return Speller(program, words).run();
  Respelt respelt = Speller(*subcommand, words).run();
  respelt.words.insert(respelt.words.begin(), subcommand->name);
  return respelt;
}

}  // namespace quatmap::cli
