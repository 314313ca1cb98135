#include "qbsp/command.h"

#include "base/error.h"

namespace quatmap::qbsp {

void add_options(cli::Command& command, Options& options) {
  command.flag("leaktest", options.leak_test, "On a leak, write no BSP");
  command.choice(
      "detail", options.detail,
      {{"keep", Detail::kKeep}, {"structural", Detail::kStructural}, {"omit", Detail::kOmit}},
      "What becomes of detail brushes");
  command.flag("nowater", options.omit_liquids, "Leave out liquids");
  command.flag("nofill", options.fill, "Keep the outside; look for no leak and write no .prt",
               false);
  command.flag("qbsp", options.wide, "Write QBSP even if IBSP would do");
  command.options.push_back(
      {"subdivide", "N", "Widest face in texels, 32 to 8192; over 256 (default) only q2pro is safe",
       [&options](cli::Words words) {
         cli::read_word(words[0], options.face_texels);
         if (options.face_texels == 0) options.face_texels = kMostFaceTexels;
         if (options.face_texels < 32 || options.face_texels > kMostFaceTexels) {
           throw UsageError("give 32 to 8192, or 0 for no limit");
         }
       }});
}

}  // namespace quatmap::qbsp
