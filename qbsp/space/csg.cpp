#include "qbsp/space/csg.h"

#include <bit>
#include <tuple>

#include "base/parallel.h"
#include "bsp/flags.h"

namespace quatmap::qbsp {
namespace {

using tolerance::kExact;

/// A point on a plane that two brushes share must fall in one of them.
constexpr double kRounding = kExact / 100;

/// How a brush lies against another's side.
enum class Contact { kAround, kFacing, kFlush };

/// What becomes of the part of a side that a brush covers.
enum class Fate {
  kDropped,
  kHidden,           // Still divides space, but is not drawn.
  kHiddenIfCovered,  // Hidden, unless a part of the same face still shows.
  kKept,
};

/// Lower is stronger: solid, then glass, liquids and mist.
int visible_rank(const Fill& fill) {
  return fill.opaque() ? -1
                       : std::countr_zero(fill.contents & contents::kVisible & ~contents::kSolid);
}

Fate fate_under_solid(const Brush& own, const Brush& other, Contact contact, bool yields) {
  if (contact == Contact::kFlush && own.fill.opaque() && !yields) return Fate::kKept;
  if (!other.cuts_faces && own.cuts_faces && contact != Contact::kFlush) {
    return Fate::kHiddenIfCovered;
  }
  // Detail must not take away the planes that vis is built on.
  return own.structural && !other.structural ? Fate::kHidden : Fate::kDropped;
}

/// `yields` says whose face shows where two of a kind are flush.
Fate fate_of(const Brush& own, const Brush& other, Contact contact, bool yields) {
  if (other.fill.opaque()) return fate_under_solid(own, other, contact, yields);
  if (own.fill.opaque() || own.fill.contents == 0) return Fate::kKept;
  const int lead = visible_rank(own.fill) - visible_rank(other.fill);
  if (lead > 0) return contact == Contact::kAround ? Fate::kKept : Fate::kHidden;
  if (lead < 0 || (contact == Contact::kFlush ? !yields : !own.cut_by_like)) return Fate::kKept;
  return own.fill == other.fill && own.structural == other.structural ? Fate::kDropped
                                                                      : Fate::kHidden;
}

struct Cutter {
  const Brush* brush;
  const std::vector<int>* planes;
  Fate fate;
};

/// Replaces polygon `i`, which lies on `plane`, by its parts outside the brush, and returns the
/// part inside. One that only touches the brush stays whole.
Polygon carve(std::vector<Polygon>& polygons, std::size_t i, int plane, const Cutter& cutter) {
  const std::size_t before = polygons.size();
  Polygon inside;
  for (std::size_t s = 0; s < cutter.planes->size(); ++s) {
    if ((*cutter.planes)[s] / 2 == plane / 2) continue;
    const Plane& knife = cutter.brush->sides[s].plane;
    const std::span<const Vec3> rest = inside.empty() ? polygons[i] : inside;
    const Side side = side_of(rest, knife, kExact);
    if (side == Side::kAcross) {
      Halves halves = split(rest, knife, kExact);
      polygons.push_back(std::move(halves.front));
      inside = std::move(halves.back);
    } else if (side != Side::kBack) {
      polygons.resize(before);
      return {};
    }
  }
  if (inside.empty()) inside.swap(polygons[i]);
  polygons[i].swap(polygons.back());
  polygons.pop_back();
  return inside;
}

/// Takes the brush out of `polygons`.
void subtract(std::vector<Polygon>& polygons, int plane, const Cutter& cutter,
              std::vector<Polygon>* taken = nullptr) {
  for (std::size_t i = polygons.size(); i-- > 0;) {
    Polygon inside = carve(polygons, i, plane, cutter);
    if (taken != nullptr && !inside.empty()) taken->push_back(std::move(inside));
  }
}

struct Remains {
  std::vector<Polygon> shown, hidden;
};

Remains remains_of(const Polygon& side, int plane, std::span<const Cutter> cutters) {
  Remains remains;
  remains.shown.push_back(side);
  for (; !cutters.empty() && cutters[0].fate != Fate::kHiddenIfCovered;
       cutters = cutters.subspan(1)) {
    subtract(remains.shown, plane, cutters[0],
             cutters[0].fate == Fate::kHidden ? &remains.hidden : nullptr);
  }
  if (cutters.empty()) return remains;
  for (Polygon& polygon : std::exchange(remains.shown, {})) {
    std::vector<Polygon> uncovered{polygon};
    for (const Cutter& cutter : cutters) subtract(uncovered, plane, cutter);
    (uncovered.empty() ? remains.hidden : remains.shown).push_back(std::move(polygon));
  }
  return remains;
}

/// Whether a polygon with these bounds can have any area in `solid`; most neighbours only abut.
bool overlaps(const Box& polygon, const Box& solid) {
  const Vec3 shared = min(polygon.high, solid.high) - max(polygon.low, solid.low);
  return max_component(-shared) <= kExact &&
         (shared.x > kExact ? 1 : 0) + (shared.y > kExact ? 1 : 0) + (shared.z > kExact ? 1 : 0) >=
             2;
}

/// Whether a plane of `other` has all of `polygon` outside it.
bool is_apart(const Polygon& polygon, const Brush& other) {
  return std::ranges::any_of(other.sides, [&](const BrushSide& side) {
    return side_of(polygon, side.plane, kExact) == Side::kFront;
  });
}

/// The brushes among `near` that change side `s` of brush `b`, those that drop it first.
std::vector<Cutter> cutters_of(const Geometry& geometry, int b, int s, std::span<const int> near) {
  const Brush& own = geometry.brushes[b];
  const Polygon& polygon = own.sides[s].polygon;
  const int plane = geometry.side_planes[b][s];
  const Box reach = Box::around(polygon);
  std::vector<Cutter> cutters;
  for (const int o : near) {
    const Brush& other = geometry.brushes[o];
    if (!overlaps(reach, other.bounds) || is_apart(polygon, other)) continue;
    Contact contact = Contact::kAround;
    for (const int id : geometry.side_planes[o]) {
      if (id / 2 == plane / 2) contact = id == plane ? Contact::kFlush : Contact::kFacing;
    }
    // As in id's compiler, detail never bites into structure.
    const bool yields = std::tuple(own.precedence, own.structural, b) <
                        std::tuple(other.precedence, other.structural, o);
    if (const Fate fate = fate_of(own, other, contact, yields); fate != Fate::kKept) {
      cutters.push_back({&other, &geometry.side_planes[o], fate});
    }
  }
  std::ranges::sort(cutters, {},
                    [](const Cutter& cutter) { return std::pair(cutter.fate, cutter.brush); });
  return cutters;
}

void add_boundaries(const Geometry& geometry, int b, std::span<const int> looks,
                    std::vector<Boundary>& boundaries) {
  const Brush& brush = geometry.brushes[b];
  std::vector<int> near;
  geometry.index.query(brush.bounds.grown(kExact), [&](int other) {
    if (other != b && geometry.brushes[other].fill.contents != 0) near.push_back(other);
  });
  for (int s = 0; s < std::ssize(brush.sides); ++s) {
    const bool hint = (brush.sides[s].surface.flags & surface::kHint) != 0;
    if (brush.fill.contents == 0 && !hint) continue;
    const int plane = geometry.side_planes[b][s];
    const auto add = [&](std::vector<Polygon>& polygons, int look) {
      const Tier tier = hint               ? Tier::kHint
                        : brush.structural ? Tier::kStructural
                        : look >= 0        ? Tier::kDetail
                                           : Tier::kUnseen;
      for (Polygon& polygon : polygons) {
        boundaries.push_back({std::move(polygon), plane, tier, look});
      }
    };
    Remains remains = remains_of(brush.sides[s].polygon, plane, cutters_of(geometry, b, s, near));
    add(remains.shown, looks[s]);
    add(remains.hidden, -1);
  }
}

}  // namespace

std::vector<Boundary> find_boundaries(const Geometry& geometry, const Looks& looks) {
  return parallel_concat<Boundary>(
      geometry.brushes.size(), [&](std::size_t b, std::vector<Boundary>& out) {
        add_boundaries(geometry, static_cast<int>(b), looks.of_side[b], out);
      });
}

bool holds(const Brush& brush, Vec3 point) {
  return std::ranges::all_of(
      brush.sides, [&](const BrushSide& side) { return side.plane.distance(point) <= kRounding; });
}

Fill fill_at(const Geometry& geometry, Vec3 point) {
  Fill fill;
  geometry.index.query(Box{point, point}.grown(kRounding), [&](int b) {
    const Brush& brush = geometry.brushes[b];
    if ((fill | brush.fill) != fill && holds(brush, point)) fill = fill | brush.fill;
  });
  return fill;
}

}  // namespace quatmap::qbsp
