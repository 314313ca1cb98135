#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "bsp/engines.h"
#include "qbsp/qbsp.h"
#include "quatmap/build/options.h"
#include "quatmap/build/reuse.h"

namespace quatmap::build {

struct Step {
  std::string_view name;  // "bsp", "entities", "vis" or "rad".
  double seconds = 0;
};

struct Outcome {
  bool ok = false;
  bool leaked = false;
  bool written = false;
  double seconds = 0;
  std::vector<Step> steps;
  std::vector<Diagnostic> findings;
  std::vector<Path> inputs;        // Every file read.
  std::vector<bsp::Limit> limits;  // These two if `Options::survey`.
  std::vector<bsp::Verdict> verdicts;
};

/// The building of one map, again and again. Each run reuses what still holds of the last.
class Job {
 public:
  Job(Path map, Path output, const Options& options)
      : map_(std::move(map)), output_(std::move(output)), options_(options) {}

  /// Faults of the input are printed and recorded, not thrown.
  void run();

  /// Frees what a next run would reuse.
  void release();

  /// Whether the map has been saved since the last run began.
  [[nodiscard]] bool map_changed() const { return stamp_of(map_) != map_stamp_; }
  /// Whether any other file that the last run read has changed.
  [[nodiscard]] bool assets_changed() const { return !assets_.unchanged(); }

  [[nodiscard]] const Path& map() const { return map_; }
  [[nodiscard]] const Path& output() const { return output_; }
  [[nodiscard]] const Outcome& outcome() const { return outcome_; }

 private:
  struct Run;

  /// What qbsp and qvis made of a map's brushes.
  struct Geometry {
    const entparse::Game* game = nullptr;
    std::string brushwork;
    qbsp::Result result;  // Its BSP has visibility and no light.
  };

  void build();
  void build_from_map(Run& run, const entparse::Document& map);
  [[nodiscard]] bool rebuild_entities(Run& run, const entparse::Document& map);
  void build_from_bsp(Run& run);
  void light(Run& run, bsp::Bsp bsp);

  Path map_, output_;
  const Options& options_;
  Outcome outcome_;
  std::optional<Stamp> map_stamp_;
  AssetState assets_;
  std::optional<Geometry> geometry_;
  bsp::Bsp finished_;
};

}  // namespace quatmap::build
