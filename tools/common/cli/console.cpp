#include "cli/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/platform.h"
#include "base/text.h"

namespace quatmap::cli {
namespace {

constexpr double kBarSeconds = 0.1;
constexpr double kLineSeconds = 2;
constexpr int kBarWidth = 30;

}  // namespace

Console::Console(ConsoleOptions options)
    : options_(std::move(options)), terminal_(platform::is_terminal(stdout)) {}

bool Console::allows(std::string_view rule) const {
  return std::ranges::find(options_.allowed_rules, rule) != options_.allowed_rules.end();
}

void Console::report(const Diagnostic& diagnostic) {
  if (allows(diagnostic.rule) || (options_.quiet && diagnostic.severity == Severity::kNote)) return;
  print(stderr, to_line(diagnostic, platform::is_terminal(stderr)));
}

void Console::info(std::string_view line) {
  if (!options_.quiet) print(stdout, printable(line));
}

void Console::detail(std::string_view line) {
  if (options_.verbose) print(stdout, printable(line));
}

void Console::progress(std::string_view task, double fraction) {
  if (options_.quiet) return;
  const std::scoped_lock lock(mutex_);
  if (fraction <= 0 || fraction >= 1) {
    clear_bar();
    task_time_ = {};
    last_shown_ = 0;
    return;
  }
  const double elapsed = task_time_.seconds();
  if (elapsed - last_shown_ < (terminal_ ? kBarSeconds : kLineSeconds)) return;
  last_shown_ = elapsed;
  const std::string state = fmt::format("{:3.0f}%, about {:.0f} s left", 100 * fraction,
                                        std::ceil(elapsed * (1 - fraction) / fraction));
  if (terminal_) {
    const std::string bar(static_cast<std::size_t>(fraction * kBarWidth), '#');
    fmt::print("\r{} [{:.<{}}] {}\x1b[K", task, bar, kBarWidth, state);
    bar_shown_ = true;
  } else {
    fmt::print("{} {}\n", task, state);
  }
  std::fflush(stdout);
}

void Console::print(std::FILE* stream, std::string_view line) {
  const std::scoped_lock lock(mutex_);
  clear_bar();
  fmt::print(stream, "{}\n", line);
  std::fflush(stream);
}

void Console::clear_bar() {
  if (!std::exchange(bar_shown_, false)) return;
  fmt::print("\r\x1b[K");
  std::fflush(stdout);
}

}  // namespace quatmap::cli
