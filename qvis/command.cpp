#include "qvis/command.h"

namespace quatmap::qvis {

void add_options(cli::Command& command, Options& options) {
  command.flag("fast", options.fast, "Quicker, rougher visibility: the engine draws more");
}

}  // namespace quatmap::qvis
