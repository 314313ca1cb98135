#pragma once

namespace quatmap::qbsp {

enum class Detail { kKeep, kStructural, kOmit };

/// The widest lightmap of any engine, which is q2pro's.
inline constexpr int kMostFaceTexels = 8192;

struct Options {
  Detail detail = Detail::kKeep;
  bool omit_liquids = false;
  bool fill = true;        // Remove what no entity can reach, and find leaks.
  bool leak_test = false;  // On a leak, write no BSP.
  bool wide = false;       // Write QBSP even if IBSP would do.
  int face_texels = 256;   // The widest lightmap that every renderer takes.
};

}  // namespace quatmap::qbsp
