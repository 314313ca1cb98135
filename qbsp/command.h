// The command line of qbsp, shared with `quatmap build`.
#pragma once

#include "cli/command.h"
#include "qbsp/options.h"

namespace quatmap::qbsp {

void add_options(cli::Command& command, Options& options);

}  // namespace quatmap::qbsp
