#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "base/diagnostic.h"

namespace quatmap {

/// Where a stage sends what it has to say. This base class drops it all.
class Log {
 public:
  virtual ~Log() = default;

  /// Whether the user has asked not to hear of `rule`, nor fail on it.
  [[nodiscard]] virtual bool allows(std::string_view /*rule*/) const { return false; }

  virtual void report(const Diagnostic& /*diagnostic*/) {}
  /// A line for every run but a `--quiet` one.
  virtual void info(std::string_view /*line*/) {}
  /// A line for `--verbose` runs.
  virtual void detail(std::string_view /*line*/) {}
  /// `fraction` runs from 0, when `task` starts, to 1. May come from any thread.
  virtual void progress(std::string_view /*task*/, double /*fraction*/) {}
};

/// Counts a task's finished work from any thread.
class Progress {
 public:
  Progress(Log& log, std::string task, std::size_t total)
      : log_(log), task_(std::move(task)), total_(total) {
    log_.progress(task_, 0);
  }
  ~Progress() { log_.progress(task_, 1); }

  void advance(std::size_t work = 1) {
    const std::size_t before = done_.fetch_add(work, std::memory_order_relaxed);
    const std::size_t after = before + work;
    if (after < total_ && before * kSteps / total_ != after * kSteps / total_) {
      log_.progress(task_, static_cast<double>(after) / static_cast<double>(total_));
    }
  }

 private:
  static constexpr std::size_t kSteps = 200;

  Log& log_;
  std::string task_;
  std::size_t total_;
  std::atomic<std::size_t> done_ = 0;
};

}  // namespace quatmap
