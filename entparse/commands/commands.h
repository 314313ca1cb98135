// The subcommands of the entparse program.
#pragma once

#include "cli/command.h"

namespace quatmap::entparse {

void add_lint_command(cli::Command& program);
void add_convert_command(cli::Command& program);
void add_spin_command(cli::Command& program);

/// dump, extract and replace.
void add_lump_commands(cli::Command& program);

}  // namespace quatmap::entparse
