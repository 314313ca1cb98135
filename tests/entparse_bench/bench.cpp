// bench_entparse [PATH...]: the speed of convert and lint on one thread, for the files below each
// path, and the error of each wire form.
#include <benchmark/benchmark.h>

#include "entparse/commands/batch.h"
#include "entparse/convert.h"
#include "entparse/lint.h"
#include "quat/rotation.h"
#include "quat/wire.h"
#include "support/random.h"

namespace quatmap::entparse {
namespace {

/// From the file on disk to the new bytes in memory.
void convert_file(const Path& path) {
  const EntityFile file = load_entity_file(path);
  const Conversion conversion = convert(file.document, {Spelling::kQuat});
  benchmark::DoNotOptimize(file.bytes_with(apply_splices(file.document.text, conversion.splices)));
}

void lint_file(const Path& path) {
  const EntityFile file = load_entity_file(path);
  const assets::Textures textures(assets::SearchPath(assets::game_folders(path, {})));
  benchmark::DoNotOptimize(lint(Geometry(file, textures).level(), default_game()));
}

void time_files(benchmark::State& state, const Path& root, void (*work)(const Path&)) {
  const std::vector<Input> inputs = list_inputs({&root, 1});
  std::int64_t bytes = 0;
  while (state.KeepRunning()) {
    for (const Input& input : inputs) {
      const Path path = path_from_utf8(input.path);
      work(path);
      bytes += static_cast<std::int64_t>(std::filesystem::file_size(path));
    }
  }
  state.SetBytesProcessed(bytes);
}

template <double (*kRound)(double)>
Quat through_angle_bytes(const Quat& q) {
  Vec3 angles = quat::to_euler(q);
  for (int i = 0; i < 3; ++i) angles[i] = kRound(angles[i] * 256 / 360) * 360 / 256;
  return quat::from_euler(angles);
}

/// Degrees lost over uniform rotations, and over those that face within 20 degrees of a pole.
void wire_error(benchmark::State& state, Quat (*through)(const Quat&)) {
  test::Random random(1);
  double worst = 0, sum = 0, polar_sum = 0, polar_count = 0;
  while (state.KeepRunning()) {
    const Quat q = normalized(Quat{random.bell(), random.bell(), random.bell(), random.bell()});
    const double error = quat::degrees_between(through(q), q);
    worst = std::max(worst, error);
    sum += error;
    if (std::abs(quat::to_euler(q).x) > 70) {
      polar_sum += error;
      ++polar_count;
    }
  }
  state.counters["worst"] = worst;
  state.counters["mean"] = sum / static_cast<double>(state.iterations());
  state.counters["polar_mean"] = polar_sum / polar_count;
}

void register_wire_forms() {
  const auto add = [](const char* name, Quat (*through)(const Quat&)) {
    benchmark::RegisterBenchmark(name, wire_error, through)->Iterations(1'000'000);
  };
  add("wire/three angle bytes", through_angle_bytes<std::trunc>);
  add("wire/three angle bytes, rounded", through_angle_bytes<std::round>);
  add("wire/four bytes", [](const Quat& q) { return quat::from_bytes(quat::to_bytes(q)); });
  add("wire/smallest three",
      [](const Quat& q) { return quat::from_smallest_three(quat::to_smallest_three(q)); });
  add("wire/four shorts", [](const Quat& q) { return quat::from_shorts(quat::to_shorts(q)); });
}

}  // namespace
}  // namespace quatmap::entparse

int main(int argc, char** argv) {
  using namespace quatmap;
  benchmark::Initialize(&argc, argv);
  for (const std::string name : std::span(argv + 1, argc - 1)) {
    for (const auto& [task, work] :
         {std::pair{"convert/", &entparse::convert_file}, {"lint/", &entparse::lint_file}}) {
      benchmark::RegisterBenchmark((task + name).c_str(), entparse::time_files,
                                   path_from_utf8(name), work)
          ->Unit(benchmark::kMillisecond);
    }
  }
  entparse::register_wire_forms();
  with_threads(1, [] { benchmark::RunSpecifiedBenchmarks(); });
}
