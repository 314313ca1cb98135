#include "entparse/commands/commands.h"

int main(int argc, char** argv) {
  using namespace quatmap;
  cli::Command command{"entparse",
                       "Checks, converts and shows the entities of .map, .ent and .bsp files."};
  entparse::add_lint_command(command);
  entparse::add_convert_command(command);
  entparse::add_lump_commands(command);
  entparse::add_spin_command(command);
  return cli::run(command, argc, argv);
}
