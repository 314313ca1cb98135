// One model, from brushes to a tree with faces.
#pragma once

#include <memory>
#include <optional>

#include "qbsp/faces/faces.h"
#include "qbsp/space/areas.h"
#include "qbsp/space/clusters.h"
#include "qbsp/space/marking.h"

namespace quatmap::qbsp {

struct Model {
  Geometry geometry;
  Looks looks;
  Tree tree;
  Cells cells;
  Faces faces;
};

/// Which space the seeds marked as inside.
struct Enclosure {
  Survey survey;
  Marking marking;

  /// Whether `seeds` would mark just the same space.
  [[nodiscard]] bool is_marked_by(std::span<const Seed> seeds) const;
};

struct World {
  Model model;
  Areas areas;
  std::optional<Clusters> clusters;  // Only if it is sealed.
  std::shared_ptr<const Enclosure> enclosure;
  std::optional<Diagnostic> leak;
  std::vector<Vec3> leak_line;  // From an entity to the void.
};

/// Geometry is relative to the item's pivot.
[[nodiscard]] Model build_model(const Item& item, const Options& options);

[[nodiscard]] World build_world(std::vector<Brush> brushes, std::span<const Seed> seeds,
                                const Source& source, const Options& options, Log& log);

}  // namespace quatmap::qbsp
