// Light keys of func_group and func_detail entities. Those entities melt into the world, so their
// keys travel from qbsp to qrad in the BSPX lump QUATMAP_GROUPS, which only such maps have.
#pragma once

#include <string>
#include <vector>

#include "bsp/bsp.h"

namespace quatmap::bsp {

struct FaceGroups {
  std::string entities;      // Entity text: one entity for each group.
  std::vector<int> of_face;  // Each face's entity in that text, or -1.
};

void add_face_groups(Bsp& bsp, const FaceGroups& groups);

/// No entities and -1 for every face where the BSP has no such lump. The caller checks the indices
/// against the entities that it parses. `file` names the BSP in errors.
[[nodiscard]] FaceGroups read_face_groups(const Bsp& bsp, const std::string& file);

}  // namespace quatmap::bsp
