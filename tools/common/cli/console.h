#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "base/log.h"
#include "base/stopwatch.h"

namespace quatmap::cli {

struct ConsoleOptions {
  bool quiet = false;
  bool verbose = false;
  std::vector<std::string> allowed_rules;
};

/// Prints news to standard output and diagnostics to standard error. A terminal gets colour and a
/// progress bar; a pipe gets plain flushed lines.
class Console : public Log {
 public:
  explicit Console(ConsoleOptions options);

  [[nodiscard]] bool allows(std::string_view rule) const override;

  void report(const Diagnostic& diagnostic) override;
  void info(std::string_view line) override;
  void detail(std::string_view line) override;
  void progress(std::string_view task, double fraction) override;

 private:
  void print(std::FILE* stream, std::string_view line);
  void clear_bar();

  ConsoleOptions options_;
  bool terminal_;
  std::mutex mutex_;
  Stopwatch task_time_;
  double last_shown_ = 0;  // Seconds into the task.
  bool bar_shown_ = false;
};

}  // namespace quatmap::cli
