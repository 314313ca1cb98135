#include "cli/aliases.h"

#include <algorithm>

#include "base/text.h"
#include "cli/command.h"

namespace quatmap::cli {
namespace {

// Where rows share a name, the first that fits wins.
constexpr Alias kAliases[] = {
    {kAllStages, "v", "", "--verbose"},
    {kAllStages, "noverbose", "", "--quiet"},
    {kAllStages, "fs_basepath", "DIR", "--basedir"},
    {kAllStages, "fs_game", "DIR", "--moddir"},
    {kAllStages, "nostat nopercent noprogress nocolor nolog log nodefaultpaths tmpin tmpout"},
    {kAllStages, "q2bsp q2rtx nolowpriority"},
    {kAllStages, "lowpriority", "[N]"},
    {kAllStages, "filepriority connect logfile", "WORD"},

    {kBsp, "qbism", "", "--qbsp"},
    {kBsp, "nodetail", "", "--detail structural", Dialect::kEricw},
    {kBsp, "nodetail omitdetail", "", "--detail omit"},
    {kBsp, "fulldetail", "", "--detail structural"},
    {kBsp, "chop", "[N]", "", Dialect::kEricw},
    {kBsp, "chop", "N", "--subdivide"},
    {kBsp, "nosubdiv nosubdivide", "", "--subdivide 0"},
    {kBsp, "nocsg nomerge notjunc noweld noshare noprune noopt verboseentities glview draw"},
    {kBsp, "lb largebounds noskipfix noorigfix h2tex keepprt nosoftware software nochop"},
    {kBsp, "noallowupgrade allowupgrade includeskip noedgereuse forcegoodtree outsidedebug"},
    {kBsp, "wrbrushes bspx splitsky splitturb splitspecial litwater oldaxis nooldaxis loghulls"},
    {kBsp | kRad, "choplight", "N"},
    {kBsp, "micro microvolume blocksize maxnodesize midsplitbrushfraction leakdist epsilon", "N"},
    {kBsp, "maxedges worldextent midsplitsurffraction", "N"},
    {kBsp, "tjunc convert filltype", "WORD"},
    {kBsp, "block", "X Y"},
    {kBsp, "blocks", "X Y X Y"},

    {kVis, "level visdist targetchecks", "N"},
    {kVis, "nosort nostate phsonly noautoclean noambient"},
    {kVis | kRad, "qbsp qbism"},

    {kRad, "chop subdiv", "N", "--patch-size"},
    {kRad, "saturate", "F", "--saturation"},
    {kRad, "maxlighta", "N", "--maxlight"},
    {kRad, "arghradcompat", "", "--light-dialect classic"},
    {kRad, "novisapprox", "", "--nopvs"},
    {kRad, "onlyents dump glview dice noblock noedgefix savetrace update nocurve"},
    {kRad, "lit lux bspx bspxlit bspxlux bspxhdr"},
    {kRad, "phong", "[N]"},
    {kRad, "maxdata nudge radmin chopsky chopwarp chopcurve texscale stylemin dirtmode", "N"},
    {kRad, "surflightsubdivision surflight_subdivide bouncelightsubdivision", "N"},
    {kRad, "visapprox lightgrid_format", "WORD"},
};

}  // namespace

std::span<const Alias> aliases() { return kAliases; }

Dialect dialect_of(std::span<const std::string> words) {
  const bool ericw = std::ranges::any_of(words, [](const std::string& word) {
    return word.starts_with('-') && (word.ends_with("-q2bsp") || word.ends_with("-qbism"));
  });
  return ericw ? Dialect::kEricw : Dialect::kAny;
}

const Alias* find_alias(std::string_view name, unsigned stages, Dialect dialect) {
  for (const Alias& alias : kAliases) {
    const bool fits = alias.dialect == Dialect::kAny || alias.dialect == dialect;
    if (!fits || (alias.stages & stages) == 0) continue;
    if (std::ranges::count(split_words(alias.names), name) > 0) return &alias;
  }
  return nullptr;
}

std::vector<std::string_view> alias_names(unsigned stages) {
  std::vector<std::string_view> names;
  for (const Alias& alias : kAliases) {
    if ((alias.stages & stages) == 0) continue;
    std::ranges::copy(split_words(alias.names), std::back_inserter(names));
  }
  return names;
}

}  // namespace quatmap::cli
