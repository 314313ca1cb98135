// A command line as plain data. Only cli/parse.cpp knows CLI11, which is slow to compile.
#pragma once

#include <array>
#include <functional>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/files.h"

namespace quatmap::cli {

/// Each throws UsageError for a word that is not of its type.
void read_word(const std::string& word, int& value);
void read_word(const std::string& word, double& value);
void read_word(const std::string& word, float& value);
void read_word(const std::string& word, std::string& value);
void read_word(const std::string& word, Path& value);
template <class T>
void read_word(const std::string& word, std::optional<T>& value) {
  read_word(word, value.emplace());
}
template <class T>
void read_word(const std::string& word, std::vector<T>& values) {
  read_word(word, values.emplace_back());
}

/// The place of `word` in "a|b|c".
[[nodiscard]] std::size_t index_of_choice(const std::string& word, std::string choices);

using Words = std::span<const std::string>;

struct Option {
  std::string name;  // Without dashes; users may type one or two.
  std::string
      value;  // A word for each value: "", "N", "X Y Z"; "[N]" is a number that may be left out.
  std::string help;
  std::function<void(Words)> apply;  // Runs for each use, in the order typed.
};

/// Positional arguments: a "[NAME]" may be left out, and a "NAME..." repeats.
struct Argument {
  std::string name;
  std::string help;
  std::function<void(const std::string&)> apply;
};

/// The compile stages, as bits.
enum Stage : unsigned { kBsp = 1, kVis = 2, kRad = 4, kAllStages = 7 };

inline constexpr std::array<std::pair<std::string_view, Stage>, 3> kStageNames{
    {{"bsp", kBsp}, {"vis", kVis}, {"rad", kRad}}};

struct Command {
  std::string name;
  std::string summary;
  std::string examples;
  std::vector<Option> options;
  std::vector<Argument> arguments;
  std::list<Command> subcommands;
  std::function<int()> action;  // Returns the exit code.
  unsigned stages = 0;          // Those it runs, and so takes other compilers' switches for.

  void flag(std::string flag_name, bool& target, std::string help, bool set_to = true) {
    options.push_back(
        {std::move(flag_name), "", std::move(help), [&target, set_to](Words) { target = set_to; }});
  }

  template <class T>
  void option(std::string option_name, std::string value, T& target, std::string help) {
    options.push_back({std::move(option_name), std::move(value), std::move(help),
                       [&target](Words words) { read_word(words[0], target); }});
  }

  /// An option that takes one of a few words.
  template <class T>
  void choice(std::string option_name, T& target,
              const std::vector<std::pair<std::string, T>>& choices, std::string help) {
    std::string value;
    for (const auto& entry : choices) value.append(value.empty() ? "" : "|") += entry.first;
    options.push_back(
        {std::move(option_name), value, std::move(help), [&target, choices, value](Words words) {
           target = choices[index_of_choice(words[0], value)].second;
         }});
  }

  template <class T>
  void argument(std::string argument_name, T& target, std::string help) {
    arguments.push_back({std::move(argument_name), std::move(help),
                         [&target](const std::string& word) { read_word(word, target); }});
  }

  Command& subcommand(std::string subcommand_name, std::string subcommand_summary) {
    return subcommands.emplace_back(
        Command{std::move(subcommand_name), std::move(subcommand_summary)});
  }
};

/// Parses the command line and runs the chosen action. Prints any error, and returns the exit code.
[[nodiscard]] int run(const Command& command, const std::vector<std::string>& words);
[[nodiscard]] int run(const Command& command, int argc, char** argv);

}  // namespace quatmap::cli
