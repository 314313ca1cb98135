#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "base/diagnostic.h"
#include "base/platform.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/spelling.h"

namespace quatmap::cli {
namespace {

constexpr int kInputFault = 1;
constexpr int kUsageFault = 2;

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
         "--" + option.name,
         [apply](const CLI::results_t& words) {
           apply(words);
           return true;
         },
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
      std::ranges::for_each(words, argument.apply);
      return true;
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
  std::string footer;
  std::istringstream examples(command.examples);
  for (std::string line; std::getline(examples, line);) footer.append("\n  ") += trim(line);
  app.footer(footer.empty() ? "" : "Examples:" + footer);
}

int fail(int exit_code, const Diagnostic& diagnostic) {
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", to_line(diagnostic, platform::is_terminal(stderr)));
  return exit_code;
}

}  // namespace

int run(const Command& command, const std::vector<std::string>& words) {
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
    if (words.empty() && !command.subcommands.empty()) {
      fmt::print(stderr, "{}", app.help());
      return kUsageFault;
    }
    Respelt respelt = respell(command, words);
    const bool quiet = std::ranges::find(respelt.words, "--quiet") != respelt.words.end();
    std::ranges::reverse(respelt.words);
    app.parse(respelt.words);
    if (!respelt.ignored.empty() && !quiet) {
      fmt::print("{}: note: these mean nothing here:{}\n", command.name, respelt.ignored);
      std::fflush(stdout);
    }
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
