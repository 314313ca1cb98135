#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/diagnostic.h"
#include "base/platform.h"
#include "base/text.h"
#include "cli/command.h"

namespace quatmap::cli {
namespace {

constexpr int kInputFault = 1;
constexpr int kUsageFault = 2;

/// Stands for an optional number that was left out, so that CLI11 does not take the file for it.
const char* const kLeftOut = "default";

void add_option(CLI::App& app, const Option& option) {
  const auto apply = [&option](Words words) {
    try {
      option.apply(option.value.starts_with('[') && words[0] == kLeftOut ? Words() : words);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("--{}: {}", option.name, error.what()));
    }
  };
  if (option.value.empty()) {
    app.add_flag_callback(
           "--" + option.name, [apply] { apply({}); }, option.help)
        ->trigger_on_parse();
    return;
  }
  app.add_option(
         "--" + option.name, [apply](const CLI::results_t& words) { return apply(words), true; },
         option.help)
      ->type_name(option.value)
      ->type_size(static_cast<int>(split_words(option.value).size()))
      ->trigger_on_parse();
}

void describe(CLI::App& app, const Command& command, const Command*& chosen) {
  for (const Option& option : command.options) add_option(app, option);
  for (const Argument& argument : command.arguments) {
    std::string name = argument.name;
    std::erase_if(name, [](char c) { return c == '[' || c == ']' || c == '.'; });
    const auto apply = [&argument](const CLI::results_t& words) {
      return std::ranges::for_each(words, argument.apply), true;
    };
    CLI::Option* added = app.add_option(name, apply, argument.help);
    added->required(!argument.name.starts_with('['));
    if (argument.name.ends_with("...")) added->expected(1, -1)->allow_extra_args();
  }
  for (const Command& subcommand : command.subcommands) {
    CLI::App* added = app.add_subcommand(subcommand.name, subcommand.summary);
    added->preparse_callback([&](std::size_t) { chosen = &subcommand; });
    describe(*added, subcommand, chosen);
  }
  if (!command.subcommands.empty()) app.require_subcommand(command.action ? 0 : 1, 1);
  if (!command.examples.empty()) app.footer("Examples:\n" + command.examples);
}

[[noreturn]] void refuse_option(const Command& command, const std::string& word,
                                std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(command.options.size());
  for (const Option& option : command.options) names.push_back(option.name);
  const auto near = near_spelling(name, names);
  throw UsageError(fmt::format("unknown option {}{}", word,
                               near ? fmt::format("; did you mean --{}?", *near) : ""));
}

/// Map compilers take long options with one dash, which CLI11 does not.
std::vector<std::string> with_two_dashes(const Command& program, Words words) {
  const Command* command = &program;
  std::vector<std::string> out;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word == "--")
      return out.insert(out.end(), words.begin() + static_cast<std::ptrdiff_t>(i), words.end()),
             out;
    if (word.size() < 2 || word[0] != '-') {
      const auto sub = std::ranges::find(command->subcommands, word, &Command::name);
      if (sub != command->subcommands.end()) command = &*sub;
      out.push_back(word);
      continue;
    }
    const std::string typed = word.substr(word[1] == '-' ? 2 : 1);
    const std::string name = to_lower(typed.substr(0, typed.find('=')));
    out.push_back("--" + (name == "h" ? "help" : name));
    if (name == "h" || name == "help" || name == "version") continue;
    const auto option = std::ranges::find(command->options, name, &Option::name);
    if (option == command->options.end()) refuse_option(*command, word, name);
    if (name.size() < typed.size()) {
      out.push_back(typed.substr(name.size() + 1));
    } else if (option->value.starts_with('[')) {
      out.emplace_back(i + 1 < words.size() && parse_number(words[i + 1]) ? words[++i] : kLeftOut);
    } else {
      for (std::size_t n = split_words(option->value).size(); n > 0 && i + 1 < words.size(); --n) {
        out.push_back(words[++i]);
      }
    }
  }
  return out;
}

int fail(int exit_code, const Diagnostic& diagnostic) {
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", to_line(diagnostic, platform::is_terminal(stderr)));
  return exit_code;
}

}  // namespace

int run(const Command& command, std::vector<std::string> words) {
  const auto fault = [&](std::string message, std::string mend) {
    return Diagnostic{.severity = Severity::kError,
                      .where = {command.name},
                      .message = std::move(message),
                      .mend = std::move(mend)};
  };
  CLI::App app(command.summary, command.name);
  try {
    const Command* chosen = &command;
    app.set_version_flag("--version", command.name + " " QUATMAP_VERSION);
    app.allow_windows_style_options(false);
    describe(app, command, chosen);
    words = with_two_dashes(command, words);
    std::ranges::reverse(words);
    app.parse(words);
    return chosen->action();
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail(kUsageFault, fault(error.what(), "see --help"));
  } catch (const UsageError& error) {
    return fail(kUsageFault, fault(error.what(), ""));
  } catch (const InputError& error) {
    return fail(kInputFault, to_diagnostic(error));
  } catch (const std::bad_alloc&) {
    return fail(kInputFault, fault("out of memory", ""));
  } catch (const std::exception& error) {
    return fail(kInputFault, fault(error.what(), ""));
  }
}

int run(const Command& command, int argc, char** argv) {
  const std::vector<std::string> words = platform::arguments(argc, argv);
  return run(command, {words.begin() + 1, words.end()});
}

}  // namespace quatmap::cli
