#include "entparse/solids.h"

#include <fmt/core.h>

#include <exception>
#include <unordered_map>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "bsp/flags.h"

namespace quatmap::entparse {
namespace {

/// Takes the rounding noise out of planes that are meant to be axial or on the grid.
Plane snapped(Plane plane, const std::array<Vec3, 3>& points) {
  const int axis = major_axis(plane.normal);
  Vec3 tilt = plane.normal;
  tilt[axis] = 0;
  if (length(tilt) > tolerance::kAxialTilt) return plane;
  plane.normal = unit_vector(axis) * (plane.normal[axis] > 0 ? 1 : -1);
  plane.dist = dot(plane.normal, points[1]);
  if (std::abs(plane.dist - std::round(plane.dist)) < tolerance::kGridSnap) {
    plane.dist = std::round(plane.dist);
  }
  return plane;
}

/// A face's contents as id's compiler reads them.
std::uint32_t contents_of(const SolidSide& side) {
  using namespace contents;
  if ((side.flags.flags & (surface::kHint | surface::kSkip)) != 0) return 0;
  std::uint32_t bits = side.flags.contents;
  if ((side.flags.flags & surface::kTranslucent) != 0 || (bits & kClip) != 0) bits |= kDetail;
  if ((bits & (kVisible | kClip)) == 0) bits |= kSolid;
  return bits;
}

/// The first face, unless it is a skip face and the brush is no hint: mappers hide faces with skip.
const SolidSide& deciding_side(const std::vector<SolidSide>& sides) {
  const auto has = [](std::uint32_t flag) {
    return [flag](const SolidSide& side) { return (side.flags.flags & flag) != 0; };
  };
  const auto shown = std::ranges::find_if_not(sides, has(surface::kSkip));
  return shown == sides.end() || std::ranges::any_of(sides, has(surface::kHint)) ? sides.front()
                                                                                 : *shown;
}

/// One face decides, and any face that can be seen through makes a solid brush glass.
std::uint32_t contents_of(const std::vector<SolidSide>& sides) {
  const SolidSide& first = deciding_side(sides);
  if ((first.flags.contents & contents::kOrigin) != 0 || has_origin_texture(first.face)) {
    return contents::kOrigin;
  }
  std::uint32_t bits = contents_of(first);
  const bool see_through = std::ranges::any_of(sides, [](const SolidSide& side) {
    return (side.flags.flags & (surface::kTranslucent | surface::kAlphaTest)) != 0;
  });
  if (!see_through || bits == 0) return bits;
  bits |= contents::kTranslucent;
  return (bits & contents::kSolid) != 0 ? (bits & ~contents::kSolid) | contents::kWindow : bits;
}

struct Draft {
  int entity = 0;
  Solid solid;
  std::vector<Diagnostic> warnings;
  std::exception_ptr error;

  void warn(int line, std::string message, std::string mend, Vec3 position) {
    warnings.push_back({.rule = "brush-degenerate",
                        .where = {"", line},
                        .message = std::move(message),
                        .mend = std::move(mend),
                        .brush = solid.number,
                        .position = position.array()});
  }
};

void read_planes(Draft& draft, const std::vector<Face>& faces) {
  draft.solid.sides.reserve(faces.size());
  for (const Face& face : faces) {
    if (const auto plane = Plane::through(face.points)) {
      draft.solid.sides.push_back({.face = face, .plane = snapped(*plane, face.points)});
    } else {
      draft.warn(face.line, "the points of this face lie on one line, so it is ignored",
                 "move one of them", face.points[0]);
    }
  }
}

void shape(Draft& draft, const std::string& file) {
  Solid& solid = draft.solid;
  std::vector<Plane> planes;
  planes.reserve(solid.sides.size());
  for (const SolidSide& side : solid.sides) planes.push_back(side.plane);
  const Box reach = Box{{}, {}}.grown(2 * limits::kCoordinate);
  std::vector<Polygon> polygons = faces_of_solid(planes, reach);

  Vec3 opening;  // The area vectors of a closed surface cancel.
  double surface = 0;
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    solid.bounds.add(Box::around(polygons[i]));
    opening += area_vector(polygons[i]);
    surface += area(polygons[i]);
    solid.sides[i].polygon = std::move(polygons[i]);
  }
  const auto touching = std::ranges::count_if(
      solid.sides, [](const SolidSide& side) { return !side.polygon.empty(); });
  if (touching < 4 || length(opening) > tolerance::kOpenFraction * surface) {
    const Vec3 near = solid.sides.empty() ? Vec3{} : solid.sides[0].face.points[0];
    draft.warn(solid.line, "this brush encloses nothing, so it is left out", "delete or rebuild it",
               near);
    solid.sides.clear();
  } else if (max_component(max(-solid.bounds.low, solid.bounds.high)) > limits::kCoordinate) {
    throw InputError(
        {file, solid.line},
        fmt::format("this brush reaches past the limit of {} units", limits::kCoordinate));
  }
}

}  // namespace

bool has_origin_texture(const Face& face) {
  return equal_ignoring_case(face.texture.substr(face.texture.find_last_of("/\\") + 1), "origin");
}

Solids build_solids(const Document& document, const assets::Textures& textures) {
  std::vector<Draft> drafts;
  for (int entity = 0; entity < std::ssize(document.entities); ++entity) {
    int number = 0;
    for (const BrushText& brush : document.entities[entity].brushes) {
      drafts.push_back({entity, {.number = number++, .line = brush.line}});
    }
  }
  parallel_for(drafts.size(), [&](std::size_t i) {
    Draft& draft = drafts[i];
    try {
      read_planes(draft, parse_faces(document,
                                     document.entities[draft.entity].brushes[draft.solid.number]));
      shape(draft, document.file);
    } catch (const InputError&) {
      draft.error = std::current_exception();  // Kept, so that the first in the file is reported.
    }
  });

  Solids solids{.of_entity = std::vector<std::vector<Solid>>(document.entities.size())};
  std::unordered_map<std::string_view, const assets::TextureInfo*> known;
  for (auto& [entity, solid, warnings, error] : drafts) {
    if (error) std::rethrow_exception(error);
    for (Diagnostic& warning : warnings) {
      solids.diagnostics.push_back(document.about(entity, std::move(warning)));
    }
    if (solid.sides.empty()) continue;
    for (SolidSide& side : solid.sides) {
      const assets::TextureInfo*& texture = known[side.face.texture];
      if (texture == nullptr) texture = &textures.info(side.face.texture);
      side.texture = texture;
      side.flags =
          side.face.flags.value_or(FaceFlags{texture->contents, texture->flags, texture->value});
    }
    solid.contents = contents_of(solid.sides);
    std::erase_if(solid.sides, [](const SolidSide& side) { return side.polygon.empty(); });
    solids.of_entity[entity].push_back(std::move(solid));
  }
  return solids;
}

}  // namespace quatmap::entparse
