#pragma once

#include "entparse/workspace.h"
#include "qbsp/options.h"
#include "qrad/qrad.h"
#include "qvis/qvis.h"

namespace quatmap::build {

struct Options {
  entparse::SharedOptions shared;
  qbsp::Options bsp;
  qvis::Options vis;
  qrad::Options rad;
  unsigned stages = 0;         // Of cli::Stage. Without kBsp, work starts from the BSP on disk.
  bool only_entities = false;  // So it does with this.
  bool survey = false;         // Record the BSP's counts, and which engines load it.
};

}  // namespace quatmap::build
