#include "quatmap/commands.h"

int main(int argc, char** argv) {
  using namespace quatmap;
  cli::Command program{"quatmap", "Builds, inspects and draws Quake II maps.",
                       "quatmap build maps/demo.map\nquatmap render maps/demo\nquatmap -bsp -vis "
                       "-rad maps/demo.map\nquatmap build --help"};
  driver::add_build_command(program);
  driver::add_info_command(program);
  driver::add_render_command(program);
  driver::add_setup_command(program);
  return cli::run(program, argc, argv);
}
