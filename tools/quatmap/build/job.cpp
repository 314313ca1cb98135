#include "quatmap/build/job.h"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "base/stopwatch.h"
#include "bsp/io.h"
#include "entparse/project.h"
#include "qbsp/files.h"
#include "qvis/files.h"

namespace quatmap::build {
namespace {

/// Passes everything on, and keeps the findings for the report.
class Journal : public Log {
 public:
  Journal(Log& out, std::vector<Diagnostic>& findings) : out_(out), findings_(findings) {}

  [[nodiscard]] bool allows(std::string_view rule) const override { return out_.allows(rule); }
  void info(std::string_view line) override { out_.info(line); }
  void detail(std::string_view line) override { out_.detail(line); }
  void progress(std::string_view task, double done) override { out_.progress(task, done); }

  void report(const Diagnostic& diagnostic) override {
    const std::scoped_lock lock(mutex_);
    // A full build repeats the findings of a quick one that it replaces.
    if (allows(diagnostic.rule) || !seen_.insert(to_line(diagnostic)).second) return;
    out_.report(diagnostic);
    findings_.push_back(diagnostic);
  }

 private:
  Log& out_;
  std::vector<Diagnostic>& findings_;
  std::mutex mutex_;
  std::set<std::string> seen_;
};

}  // namespace

struct Job::Run {
  const entparse::Game& game;
  const assets::Textures& textures;
  Log& log;
  Outcome& outcome;

  template <class Work>
  auto step(std::string_view name, const Work& work) {
    const Stopwatch time;
    auto made = work();
    outcome.steps.push_back({name, time.seconds()});
    return made;
  }
};

void Job::run() {
  const Stopwatch time;
  map_stamp_ = stamp_of(map_);
  outcome_ = {.inputs = {map_}};
  if (const auto project = entparse::find_project_file(map_)) outcome_.inputs.push_back(*project);
  if (assets_changed()) geometry_.reset();
  cli::Console console(options_.shared.console);
  try {
    build();
  } catch (const InputError& error) {
    console.report(outcome_.findings.emplace_back(to_diagnostic(error)));
    assets_.restamp();
  }
  outcome_.seconds = time.seconds();
  if (outcome_.written && options_.survey) {
    outcome_.limits = bsp::engine_limits(finished_);
    outcome_.verdicts = bsp::engine_verdicts(finished_);
  }
  if (!outcome_.ok || outcome_.leaked) return;  // A leak has the last word.
  std::string steps;
  for (const auto& [name, seconds] : outcome_.steps) {
    steps += fmt::format("{}{} {:.3f}", steps.empty() ? "" : ", ", name, seconds);
  }
  console.info(fmt::format("built in {:.3f} s ({})", outcome_.seconds, steps));
}

void Job::release() {
  geometry_.reset();
  finished_ = {};
}

void Job::build() {
  const auto start = std::filesystem::file_time_type::clock::now();
  entparse::Workspace workspace(options_.shared, map_);
  const assets::SearchPath& files = workspace.textures.files();
  if (!assets_.found_alike_in(files)) geometry_.reset();
  Journal log(workspace.log, outcome_.findings);
  Run run{workspace.game, workspace.textures, log, outcome_};

  if ((options_.stages & cli::kBsp) == 0 || options_.only_entities) {
    build_from_bsp(run);
  } else if (const entparse::Document map = qbsp::load_map(map_); !rebuild_entities(run, map)) {
    build_from_map(run, map);
  }
  std::ranges::copy(files.files_used(), std::back_inserter(outcome_.inputs));
  assets_ = AssetState(files, std::span(outcome_.inputs).subspan(1), start);
}

void Job::build_from_map(Run& run, const entparse::Document& map) {
  geometry_.reset();
  qbsp::Result result = run.step(
      "bsp", [&] { return qbsp::compile(map, run.textures, run.game, options_.bsp, run.log); });
  std::ranges::copy(result.external_maps, std::back_inserter(outcome_.inputs));
  if (result.portals && (options_.stages & cli::kVis) != 0) {
    result.bsp = run.step("vis", [&] {
      return qvis::add_visibility(std::move(result.bsp), *result.portals, options_.vis, run.log);
    });
  }
  outcome_.leaked = result.leak.has_value();
  const bool wanted = !result.leak || !options_.bsp.leak_test;
  if (wanted) light(run, result.bsp);

  std::error_code left_to_the_write;
  std::filesystem::create_directories(output_.parent_path(), left_to_the_write);
  outcome_.ok = qbsp::write_result(result, finished_, output_, options_.bsp, run.log) == 0;
  outcome_.written = wanted;
  geometry_ = {&run.game, brushwork_of(map), std::move(result)};
}

bool Job::rebuild_entities(Run& run, const entparse::Document& map) {
  if (!geometry_ || geometry_->game != &run.game || geometry_->brushwork != brushwork_of(map)) {
    return false;
  }
  auto entities = run.step("entities", [&] {
    return qbsp::recompile_entities(geometry_->result, map, run.textures, run.game, options_.bsp,
                                    run.log);
  });
  if (!entities) return false;

  bsp::Bsp& unlit = geometry_->result.bsp;
  const bool same_light = finished_.entities == unlit.entities &&
                          light_keys_of(unlit.entities) == light_keys_of(*entities);
  unlit.entities = std::move(*entities);
  if (same_light) {
    finished_.entities = unlit.entities;
  } else {
    light(run, unlit);
  }
  qbsp::write_bsp(finished_, output_, run.log);
  outcome_.ok = outcome_.written = true;
  return true;
}

void Job::build_from_bsp(Run& run) {
  bsp::Bsp bsp = bsp::load(output_);
  if (options_.only_entities) {
    bsp = run.step("entities", [&] {
      return qbsp::update_entities(std::move(bsp), qbsp::load_map(map_), run.textures, run.game,
                                   options_.bsp, run.log);
    });
  }
  if ((options_.stages & cli::kVis) != 0) {
    bsp = run.step("vis", [&] {
      return qvis::add_visibility_from_file(std::move(bsp), output_, options_.vis, run.log);
    });
  }
  light(run, std::move(bsp));
  qbsp::write_bsp(finished_, output_, run.log);
  outcome_.ok = outcome_.written = true;
}

void Job::light(Run& run, bsp::Bsp bsp) {
  qrad::Options options = options_.rad;
  options.file = to_utf8(map_);
  finished_ = (options_.stages & cli::kRad) == 0 ? std::move(bsp) : run.step("rad", [&] {
    return qrad::add_lighting(std::move(bsp), run.textures, options, run.log);
  });
  run.textures.report_missing(options.file, run.log);
}

}  // namespace quatmap::build
