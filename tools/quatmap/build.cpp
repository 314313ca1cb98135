#include <fmt/core.h>

#include <memory>
#include <set>
#include <thread>

#include "cli/paths.h"
#include "qbsp/command.h"
#include "qrad/command.h"
#include "quatmap/build/records.h"
#include "quatmap/commands.h"
#include "qvis/command.h"

namespace quatmap::driver {
namespace {

using build::Job;

/// Polling works on every system and file server, and a look at one file costs microseconds.
constexpr std::chrono::milliseconds kPollTime{5};
constexpr int kPollsPerAssetCheck = 100;

struct Request {
  build::Options options;
  std::vector<Path> maps;
  std::optional<Path> output, report, depfile;
  bool watch = false;
};

/// Takes "dm1.map out.bsp" as qbsp does, unless out.bsp is how another map was named.
void take_output_argument(Request& request) {
  const std::vector<Path>& maps = request.maps;
  if (request.output || maps.size() != 2) return;
  if (extension_of(maps[0]) == ".bsp" || extension_of(maps[1]) != ".bsp") return;
  const Path other = cli::map_file(maps[1]);
  if (other != cli::map_file(maps[0]) && std::filesystem::exists(other)) return;
  request.output = maps[1];
  request.maps.pop_back();
}

std::vector<Job> plan_jobs(Request& request) {
  // "--report maps/*.map" must not cost a map.
  for (const std::optional<Path>& record : {request.report, request.depfile}) {
    const std::string extension = extension_of(record.value_or(""));
    if (extension == ".map" || extension == ".reg" || extension == ".bsp") {
      throw UsageError(fmt::format(
          "{} would be overwritten; name a file after --report or --depfile", to_utf8(*record)));
    }
  }
  take_output_argument(request);
  if (request.output && request.maps.size() > 1) {
    if (extension_of(*request.output) == ".bsp") throw UsageError("--output: name a folder");
    *request.output /= "";
  }
  std::vector<Job> jobs;
  std::set<Path> outputs;
  for (const Path& typed : request.maps) {
    const bool reads_map = (request.options.stages & cli::kBsp) != 0;
    const Path input = reads_map ? cli::map_file(typed) : cli::bsp_file(typed);
    const Path output = cli::output_file(input, request.output);
    if (!outputs.insert(output.lexically_normal()).second) {
      throw UsageError(fmt::format("two maps would both be written to {}", to_utf8(output)));
    }
    jobs.emplace_back(input, output, request.options);
  }
  return jobs;
}

void write_records(const Request& request, const std::vector<Job>& jobs) {
  if (request.report) write_file(*request.report, build::json_report(jobs));
  if (request.depfile) write_file(*request.depfile, build::depfile(jobs));
}

/// Some editors save in several writes, and some remove the file first.
bool has_settled(const Path& file) {
  const auto before = build::stamp_of(file);
  std::this_thread::sleep_for(kPollTime);
  return before && before->size > 0 && before == build::stamp_of(file);
}

[[noreturn]] void watch(const Request& request, std::vector<Job>& jobs, Log& log) {
  log.info("watching for saves; Ctrl+C stops");
  for (int polls = 0;; polls = (polls + 1) % kPollsPerAssetCheck) {
    std::this_thread::sleep_for(kPollTime);
    for (Job& job : jobs) {
      const bool changed = job.map_changed() || (polls == 0 && job.assets_changed());
      if (!changed || !has_settled(job.map())) continue;
      log.info(fmt::format("rebuilding {}", to_utf8(job.map())));
      job.run();
      write_records(request, jobs);
    }
  }
}

int build_maps(Request& request) {
  build::Options& options = request.options;
  if (options.stages == 0 && !options.only_entities) options.stages = cli::kAllStages;
  if (options.only_entities) options.stages |= cli::kBsp;
  if ((options.stages & cli::kBsp) == 0 && (request.watch || request.output)) {
    throw UsageError("--watch and --output need the -bsp stage");
  }
  options.survey = request.report.has_value();
  std::vector<Job> jobs = plan_jobs(request);
  cli::Console log(options.shared.console);
  std::string failed;
  for (Job& job : jobs) {
    if (jobs.size() > 1) log.info(fmt::format("building {}", to_utf8(job.map())));
    job.run();
    if (!request.watch) job.release();
    if (!job.outcome().ok) failed.append(" ") += to_utf8(job.map());
  }
  write_records(request, jobs);
  if (request.watch) watch(request, jobs, log);
  if (failed.empty()) return 0;
  if (jobs.size() > 1) throw InputError({"quatmap"}, "these maps failed:" + failed);
  return 1;
}

}  // namespace

void add_build_command(cli::Command& program) {
  const auto request = std::make_shared<Request>();
  build::Options& options = request->options;
  cli::Command& command = program.subcommand("build", "Compiles, vises and lights maps.");
  command.examples =
      "quatmap build maps/demo.map\n"
      "quatmap build --watch --fast --quality draft maps/demo.map\n"
      "quatmap build --quality final --output out --report report.json maps/*.map";
  command.stages = cli::kAllStages;
  command.argument("MAP...", request->maps, "Each a .map or its stem");
  command.option("output", "PATH", request->output,
                 "The BSP, or a folder for all (default: beside each map)");
  command.flag("watch", request->watch, "Build again at each save, reusing what still holds");
  command.option("report", "FILE", request->report, "Write results, times and findings as JSON");
  command.option("depfile", "FILE", request->depfile, "Write the files read, for Make or Ninja");
  for (const auto& [name, stage] : cli::kStageNames) {
    command.options.push_back({std::string(name), "", "Run this stage, and none that is not named",
                               [&options, bit = stage](cli::Words) { options.stages |= bit; }});
  }
  command.flag("onlyents", options.only_entities, "Replace the BSP's entities and keep all else");
  entparse::add_shared_options(command, options.shared);
  qbsp::add_options(command, options.bsp);
  qvis::add_options(command, options.vis);
  qrad::add_options(command, options.rad);
  entparse::set_action(command, options.shared, [request] { return build_maps(*request); });
}

}  // namespace quatmap::driver
