// The command line of qvis, shared with `quatmap build`.
#pragma once

#include "cli/command.h"
#include "qvis/qvis.h"

namespace quatmap::qvis {

void add_options(cli::Command& command, Options& options);

}  // namespace quatmap::qvis
