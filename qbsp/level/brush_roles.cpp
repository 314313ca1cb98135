#include "qbsp/level/brush_roles.h"

#include "base/text.h"
#include "bsp/flags.h"

namespace quatmap::qbsp {
namespace {

using namespace contents;

struct WorldClass {
  std::string_view name;
  std::uint32_t added = 0;
  std::uint32_t instead_of_solid = kSolid;
  bool cuts_faces = true;
  bool blocks_sight = false;
};

constexpr std::array kWorldClasses{
    WorldClass{"func_group"},
    WorldClass{"func_detail", kDetail},
    WorldClass{"func_detail_wall", kDetail, kSolid, false},
    WorldClass{"func_detail_fence", kDetail, kWindow | kTranslucent},
    WorldClass{"func_detail_illusionary", kDetail, kMist},
    WorldClass{"func_illusionary_visblocker", 0, kMist, true, true},
};

const WorldClass* find_world_class(std::string_view classname) {
  const auto* found = std::ranges::find_if(kWorldClasses, [&](const WorldClass& row) {
    return equal_ignoring_case(row.name, classname);
  });
  return found == kWorldClasses.end() ? nullptr : found;
}

bool is_invisible(const BrushSide& side) {
  return (side.surface.flags & surface::kNoDraw) != 0 && (side.surface.flags & surface::kSky) == 0;
}

void assign_role(Brush& brush, const WorldClass& role, const Options& options) {
  std::uint32_t& bits = brush.fill.contents;
  if (bits == 0) return;  // A hint.
  const bool glass = (bits & (kWindow | kTranslucent)) == (kWindow | kTranslucent);
  if (role.instead_of_solid != kSolid && ((bits & kSolid) != 0 || glass)) {
    bits = (bits & ~(kSolid | kWindow)) | role.instead_of_solid;
    brush.fill.solidity = Solidity::kOpen;
  }
  bits |= role.added;
  if (options.detail == Detail::kStructural || role.blocks_sight) bits &= ~kDetail;
  brush.structural = (bits & kDetail) == 0;
  brush.cuts_faces = role.cuts_faces;

  if ((bits & kSolid) != 0) {
    const bool unseen = std::ranges::all_of(brush.sides, is_invisible);
    brush.fill.solidity = brush.structural ? Solidity::kStructural
                          : unseen         ? Solidity::kInvisible
                                           : Solidity::kDetail;
  } else if (role.blocks_sight) {
    brush.fill.veil = bits & kVisible;
  } else if (brush.structural && (bits & kTranslucent) == 0 &&
             std::ranges::none_of(brush.sides, is_invisible)) {
    brush.fill.veil = bits & kLiquid;
  }
}

}  // namespace

bool melts_into_world(std::string_view classname) { return find_world_class(classname) != nullptr; }

void assign_roles(Item& item, const Options& options) {
  const auto setting = [&](std::string_view key, bool otherwise) {
    return item.keys.integer(key).value_or(otherwise ? 1 : 0) > 0;
  };
  if (setting("_omitbrushes", false)) item.brushes.clear();
  if (item.brushes.empty()) return;

  const WorldClass* found = find_world_class(item.keys.classname());
  const WorldClass role = found != nullptr ? *found : WorldClass{};
  const bool areaportal = equal_ignoring_case(item.keys.classname(), "func_areaportal");
  const bool sheet = role.instead_of_solid == kMist && !role.blocks_sight;
  const bool mirrored = setting("_mirrorinside", false);
  const bool mirrored_if_passable = setting("_mirrorinside", true);
  const bool cut_by_like = !setting("_noclipfaces", sheet);
  const int precedence = item.keys.integer("_chop_order").value_or(0);
  for (Brush& brush : item.brushes) {
    const std::uint32_t& bits = brush.fill.contents;
    if (areaportal) {
      brush.fill = {kAreaportal};
      continue;
    }
    assign_role(brush, role, options);
    // A player can be inside all but glass and solid; mist with the aux bit is one-sided by custom.
    const bool passable =
        (bits & (kSolid | kWindow)) == 0 && (bits & (kMist | kAux)) != (kMist | kAux);
    brush.two_sided = !brush.fill.opaque() && (passable ? mirrored_if_passable : mirrored);
    brush.cut_by_like = cut_by_like;
    brush.precedence = precedence;
  }
  std::erase_if(item.brushes, [&](const Brush& brush) {
    return (options.detail == Detail::kOmit && !brush.structural) ||
           (options.omit_liquids && (brush.fill.contents & kLiquid) != 0);
  });
}

}  // namespace quatmap::qbsp
