// Each function adds one subcommand to the quatmap program.
#pragma once

#include "cli/command.h"

namespace quatmap::driver {

void add_build_command(cli::Command& program);
void add_info_command(cli::Command& program);
void add_render_command(cli::Command& program);
void add_setup_command(cli::Command& program);

}  // namespace quatmap::driver
