#include "entparse/lint.h"

#include <fmt/core.h>

#include <map>
#include <memory>
#include <mutex>

#include "base/platform.h"
#include "base/text.h"
#include "entparse/commands/batch.h"
#include "entparse/commands/commands.h"
#include "entparse/commands/json.h"
#include "entparse/lint/rules.h"
#include "entparse/project.h"

namespace quatmap::entparse {
namespace {

constexpr std::size_t kLongestExcerpt = 160;
constexpr int kMostRepeats = 5;

enum class Format { kText, kJson, kSarif };

struct Options {
  SharedOptions shared;
  std::vector<Path> paths;
  std::optional<std::string> explain;
  Format format = Format::kText;
  bool fix = false;
};

struct Outcome {
  std::vector<Diagnostic> findings;
  std::string text;
  std::size_t fixed = 0;
  std::size_t fixable = 0;
  bool fails = false;
};

/// Reads each set of definition files once for a whole batch.
class DefinitionCache {
 public:
  const Definitions& get(const std::vector<Path>& files) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = read_.find(files); found != read_.end()) return found->second;
    Definitions definitions;
    for (const Path& file : files) add_definitions(definitions, file);
    return read_[files] = std::move(definitions);
  }

 private:
  std::mutex mutex_;
  std::map<std::vector<Path>, Definitions> read_;
};

std::vector<Finding> findings_in(const EntityFile& file, const Workspace& workspace,
                                 const Definitions& definitions) {
  const Geometry geometry(file, workspace.textures);
  std::vector<Finding> findings = lint(geometry.level(), workspace.game, definitions);
  std::erase_if(findings, [&](const Finding& finding) {
    return workspace.log.allows(finding.rule) ||
           (workspace.options.console.quiet && finding.severity == Severity::kNote);
  });
  return findings;
}

/// Hands out the lines of a text, in order.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(without_bom(text)) {}

  std::string_view at(int line) {
    for (; line_ < line && !rest_.empty(); ++line_) {
      rest_.remove_prefix(current().size());
      rest_.remove_prefix(std::min<std::size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
    }
    return current();
  }

 private:
  [[nodiscard]] std::string_view current() const {
    return rest_.substr(0, std::ranges::find_if(rest_, [](char c) {
                             return c == '\n' || c == '\r';
                           }) - rest_.begin());
  }

  std::string_view rest_;
  int line_ = 1;
};

/// A prefab's fault comes with each copy of it, and should not bury the other findings.
std::vector<Diagnostic> without_repeats(std::span<const Diagnostic> findings) {
  std::map<std::string, int> total, seen;
  for (const Diagnostic& finding : findings) ++total[finding.message];
  std::vector<Diagnostic> kept;
  for (const Diagnostic& finding : findings) {
    const int place = finding.severity == Severity::kError ? 0 : ++seen[finding.message];
    if (place > kMostRepeats) continue;
    kept.push_back(finding);
    if (const int rest = total[finding.message] - place; place == kMostRepeats && rest > 0) {
      kept.back().mend += fmt::format("; --verbose lists {} more like this", rest);
    }
  }
  return kept;
}

std::string as_text(std::span<const Diagnostic> findings, std::string_view source) {
  const bool colour = platform::is_terminal(stdout);
  Lines lines(source);
  std::string text;
  for (const Diagnostic& finding : findings) {
    text += to_line(finding, colour) + '\n';
    if (finding.where.line == 0 || source.empty()) continue;
    int line = finding.where.line;
    // A lone brace tells nothing, unlike the line after it.
    if (trim(lines.at(line)) == "{") ++line;
    std::string excerpt(trim(lines.at(line)).substr(0, kLongestExcerpt));
    std::ranges::replace(excerpt, '\t', ' ');
    text += fmt::format("{:6} | {}\n", line, printable(as_utf8(excerpt)));
  }
  return text;
}

Outcome lint_file(const Path& path, const Options& options, DefinitionCache& cache) {
  Outcome outcome;
  try {
    const Workspace workspace(options.shared, path);
    const Definitions& definitions = cache.get(workspace.options.definitions);
    EntityFile file = load_entity_file(path);
    std::vector<Finding> findings = findings_in(file, workspace, definitions);
    const auto fixable = [&] {
      return std::ranges::count_if(findings, [](const Finding& each) { return bool(each.fix); });
    };
    if (options.fix && fixable() > 0) {
      write_file(path,
                 file.bytes_with(apply_splices(file.document.text, fix(file.document, findings))));
      outcome.fixed = fixable();
      file = load_entity_file(path);
      findings = findings_in(file, workspace, definitions);
    }
    outcome.fixable = fixable();
    outcome.findings.assign(findings.begin(), findings.end());
    const Severity failing = workspace.options.strict ? Severity::kWarning : Severity::kError;
    outcome.fails = std::ranges::any_of(
        findings, [&](const Finding& each) { return each.severity >= failing; });
    if (options.format == Format::kText) {
      const bool all = options.shared.console.verbose;
      outcome.text =
          as_text(all ? outcome.findings : without_repeats(outcome.findings), file.document.text);
    }
  } catch (const InputError& error) {
    outcome.findings.emplace_back(to_diagnostic(error)).rule = "syntax";
    outcome.fails = true;
    outcome.text = as_text(outcome.findings, "");
  }
  return outcome;
}

int explain(const std::string& id) {
  std::vector<std::string_view> ids;
  for (const Rule& rule : all_rules()) {
    ids.push_back(rule.id);
    if (id == "all" || equal_ignoring_case(id, rule.id)) {
      fmt::print("{} ({}): {}\n", rule.id, name_of(rule.severity), rule.explanation);
    }
  }
  if (id == "all" || find_rule(to_lower(id)) != nullptr) return 0;
  const auto near = near_spelling(id, ids);
  throw UsageError(
      fmt::format("lint has no rule \"{}\"; {}", id,
                  near ? fmt::format("did you mean {}?", *near) : "--explain all lists them"));
}

int run(const Options& options) {
  if (options.explain) return explain(*options.explain);
  if (options.paths.empty()) throw UsageError("name a file or a folder to check");
  const std::vector<Input> inputs = list_inputs(options.paths);
  DefinitionCache cache;
  Outcome all;
  std::map<Severity, std::size_t> counts;
  const auto take = [&](const Outcome& outcome) {
    for (const Diagnostic& finding : outcome.findings) {
      ++counts[finding.severity];
      if (options.format != Format::kText) all.findings.push_back(finding);
    }
    if (options.format == Format::kText) std::fputs(outcome.text.c_str(), stdout);
    all.fixed += outcome.fixed;
    all.fixable += outcome.fixable;
    all.fails |= outcome.fails;
  };
  for_each_input(
      inputs,
      [&](const Input& input) { return lint_file(path_from_utf8(input.path), options, cache); },
      take);
  if (options.format == Format::kText) {
    std::string summary =
        fmt::format("{} and {} in {}", counted(counts[Severity::kError], "error"),
                    counted(counts[Severity::kWarning], "warning"), counted(inputs.size(), "file"));
    if (all.fixed > 0) summary += fmt::format("; fixed {}", all.fixed);
    if (all.fixable > 0) summary += fmt::format("; --fix can mend {}", all.fixable);
    cli::Console(options.shared.console).info(summary);
  } else {
    print_text(options.format == Format::kJson ? findings_as_json(all.findings)
                                               : findings_as_sarif(all.findings));
  }
  return all.fails ? 1 : 0;
}

}  // namespace

void add_lint_command(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  cli::Command& command = program.subcommand("lint", "Find the faults of maps' entities.");
  command.examples =
      "entparse lint --game quat maps/demo.map\nentparse lint --strict --format sarif "
      "maps\nentparse lint --explain origin-missing";
  command.argument("[PATH]...", options->paths, ".map, .ent and .bsp files, and folders of them");
  command.choice("format", options->format,
                 {{"text", Format::kText}, {"json", Format::kJson}, {"sarif", Format::kSarif}},
                 "How to print the findings");
  command.flag("strict", options->shared.strict, "Fail on warnings too");
  command.flag("fix", options->fix, "Rewrite the files with the mends that have one right answer");
  command.option("defs", "FILE", options->shared.definitions, "A mod's .fgd or .def");
  command.option("explain", "RULE", options->explain, "Say what a rule means, or all of them");
  add_shared_options(command, options->shared);
  set_action(command, options->shared, [options] { return run(*options); });
}

}  // namespace quatmap::entparse
