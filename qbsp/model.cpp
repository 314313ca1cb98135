#include "qbsp/model.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "bsp/flags.h"
#include "qbsp/faces/merge.h"
#include "qbsp/level/items.h"
#include "qbsp/space/csg.h"
#include "qbsp/space/leak.h"

namespace quatmap::qbsp {
namespace {

/// Leaves room to walk round the outside.
constexpr double kFrameMargin = 24;

constexpr Fill kFilled{.contents = contents::kSolid, .solidity = Solidity::kStructural};

Box frame_of(const Geometry& geometry) {
  return (geometry.brushes.empty() ? Box{{}, {}} : geometry.bounds).grown(kFrameMargin);
}

Model begin_model(std::vector<Brush> brushes) {
  Model model{weld_planes(std::move(brushes))};
  model.looks = collect_looks(model.geometry.brushes);
  return model;
}

void divide_space(Model& model, std::vector<Boundary> boundaries,
                  const std::function<Fill(Vec3)>& fill_at) {
  const Planes& planes = model.geometry.planes;
  boundaries = merge_boundaries(std::move(boundaries), planes, tolerance::kExact);
  model.tree = build_tree(boundaries, planes, frame_of(model.geometry), Aim::kLean);
  model.cells = find_cells(model.tree, fill_at);
}

void add_faces(Model& model, const Options& options) {
  model.faces = make_faces(model.tree, model.cells, model.looks.all,
                           options.face_texels / bsp::kTexelsPerLuxel + 1);
}

/// Blames the entity nearest to the void.
void explain_leak(World& world, const Survey& survey, std::span<const Seed> seeds,
                  std::span<const int> starts) {
  const Geometry& geometry = world.model.geometry;
  const Cells& cells = survey.cells;
  const LeafTest is_open = [&](int leaf) { return !cells.of_leaf[leaf].fill.seals(); };
  const bool beyond = std::ranges::count(starts, kBeyond) > 0;
  const std::vector<Step> way =
      beyond ? std::vector<Step>()
             : shortest_way(cells, starts, is_open, [](int leaf) { return leaf == kBeyond; });
  const int first = way.empty() ? kBeyond : cells.from(way[0]);
  const Seed& seed =
      *std::ranges::find(seeds, first, [&](const Seed& s) { return leaf_of_seed(survey, s); });

  Diagnostic error{.severity = Severity::kError, .rule = "leak"};
  if (way.empty() || stands_in_void(survey, seed.position())) {
    error.message = "the map leaks: this entity is outside it";
    error.mend = "move it inside, or wall it in";
  } else {
    error.message = "the map leaks: this entity reaches the void through a gap " +
                    find_hole(cells, starts, is_open, way, geometry).describe();
    error.mend = "close the gap; the .lin or .pts file shows the way in an editor";
  }
  world.leak = seed.source.locate(std::move(error));
  world.leak_line = line_along(cells, seed.position(), way);
  if (way.empty()) world.leak_line.push_back(survey.tree.frame.centre());
}

std::optional<Diagnostic> sealing_detail(const Enclosure& enclosure, const Geometry& geometry) {
  const Survey& survey = enclosure.survey;
  const Brush* sealing = nullptr;
  for (const Step step : way_out_through_detail(survey.cells, enclosure.marking.starts)) {
    const Cell& cell = survey.cells.of_leaf[survey.cells.to(step)];
    if (!cell.fill.seals()) continue;
    geometry.index.query({cell.centre, cell.centre}, [&](int b) {
      const Brush& brush = geometry.brushes[b];
      if (brush.fill.seals() && !brush.structural && holds(brush, cell.centre)) sealing = &brush;
    });
  }
  if (sealing == nullptr) return std::nullopt;
  return sealing->source.locate(
      {.severity = Severity::kNote,
       .rule = "detail-seals",
       .message = "detail brushes such as this one seal the map, which can cost vis time",
       .mend = "make the outer walls structural",
       .position = sealing->bounds.centre().array()});
}

/// Takes the map as one made for ericw-tools, where the first face alone makes a brush solid.
void make_doubtful_solid(Model& model, Log& log) {
  const Brush* first = nullptr;
  for (Brush& brush : model.geometry.brushes) {
    if (brush.fill.solidity != Solidity::kDoubtful) continue;
    if (first == nullptr) first = &brush;
    brush.fill = {
        .contents = (brush.fill.contents & ~(contents::kWindow | contents::kTranslucent)) |
                    contents::kSolid,
        .solidity = brush.structural ? Solidity::kStructural : Solidity::kDetail};
    brush.two_sided = false;
  }
  model.looks = collect_looks(model.geometry.brushes);
  log.report(first->source.locate(
      {.severity = Severity::kNote,
       .rule = "glass-seals",
       .message = "brushes such as this one, opaque on the first face and translucent on others, "
                  "are taken as solid, since the map would leak through them",
       .mend = "put a solid brush behind them",
       .position = first->bounds.centre().array()}));
}

/// Sets the world's enclosure, or else its leak.
void enclose(World& world, std::vector<Boundary>& boundaries, std::span<const Seed> seeds,
             const Source& source, Log& log) {
  const Geometry& geometry = world.model.geometry;
  Survey survey{build_tree(boundaries, geometry.planes, frame_of(geometry), Aim::kQuick)};
  survey.cells = find_cells(survey.tree, [&](Vec3 point) { return fill_at(geometry, point); });
  Marking marking = mark_inside(survey, seeds);
  const std::vector<int>& starts = marking.starts;
  for (const Seed& seed : std::exchange(marking.flush, {})) {
    log.report(seed.source.locate(
        {.rule = "entity-outside",
         .message = "this entity is flush with a wall, on the side that is open to the void",
         .mend = "move it inside; if it is in a room, that room leaks and is left out"}));
  }
  if (marking.leaks()) {
    const bool any_doubtful = std::ranges::any_of(geometry.brushes, [](const Brush& brush) {
      return brush.fill.solidity == Solidity::kDoubtful;
    });
    if (!any_doubtful || !is_sealed_by(Solidity::kDoubtful, survey.cells, starts)) {
      return explain_leak(world, survey, seeds, starts);
    }
    make_doubtful_solid(world.model, log);
    boundaries = find_boundaries(geometry, world.model.looks);
    return enclose(world, boundaries, seeds, source, log);
  }
  const std::string mend = "put an info_player_start in a sealed room";
  if (std::ranges::count(marking.inside, 0) == std::ssize(marking.inside)) {
    world.leak = source.locate({.severity = Severity::kError,
                                .rule = "leak",
                                .message = "the map leaks: it encloses no space",
                                .mend = mend});
    return;
  }
  if (starts.empty()) {
    log.report(
        source.locate({.rule = "no-inside",
                       .message = "no entity stands in open space, so every enclosed space is kept",
                       .mend = mend}));
  }

  world.enclosure = std::make_shared<Enclosure>(Enclosure{std::move(survey), std::move(marking)});
}

}  // namespace

bool Enclosure::is_marked_by(std::span<const Seed> seeds) const {
  const auto same_side = [](int a, int b) { return (a == 0) == (b == 0); };
  return std::ranges::equal(mark_inside(survey, seeds).inside, marking.inside, same_side);
}

Model build_model(const Item& item, const Options& options) {
  std::vector<Brush> brushes = item.brushes;
  for (Brush& brush : brushes) {
    if (item.pivot) transform(brush, {.offset = -Vec3(Vec3f(*item.pivot))});
  }
  Model model = begin_model(std::move(brushes));
  divide_space(model, find_boundaries(model.geometry, model.looks),
               [&](Vec3 point) { return fill_at(model.geometry, point); });
  add_faces(model, options);
  return model;
}

World build_world(std::vector<Brush> brushes, std::span<const Seed> seeds, const Source& source,
                  const Options& options, Log& log) {
  World world{begin_model(std::move(brushes))};
  Model& model = world.model;
  std::vector<Boundary> boundaries = find_boundaries(model.geometry, model.looks);
  if (options.fill) enclose(world, boundaries, seeds, source, log);

  if (const Enclosure* enclosure = world.enclosure.get()) {
    const Survey& survey = enclosure->survey;
    const Labels& inside = enclosure->marking.inside;
    divide_space(model, boundaries_inside(std::move(boundaries), survey, inside), [&](Vec3 point) {
      const int leaf = survey.tree.leaf_at(point);
      return inside[leaf] != 0 ? survey.cells.of_leaf[leaf].fill : kFilled;
    });
  } else {
    divide_space(model, std::move(boundaries),
                 [&](Vec3 point) { return fill_at(model.geometry, point); });
  }
  Log silent;
  parallel_invoke([&] { add_faces(model, options); },
                  [&] {
                    // With the void open, no areaportal can separate anything.
                    world.areas =
                        find_areas(model.cells, model.geometry, world.enclosure ? log : silent);
                    if (!world.enclosure) return;
                    world.clusters = find_clusters(model.tree, model.cells);
                    if (const auto note = sealing_detail(*world.enclosure, model.geometry)) {
                      log.report(*note);
                    }
                  });
  return world;
}

}  // namespace quatmap::qbsp
