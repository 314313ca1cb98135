#pragma once

#include "cli/command.h"
#include "qrad/qrad.h"

namespace quatmap::qrad {

void add_options(cli::Command& command, Options& options);

}  // namespace quatmap::qrad
