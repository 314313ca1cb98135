// Small maps, compiled and lit, and read back as an engine reads them.
#pragma once

#include <string>
#include <vector>

#include "bsp/bsp.h"
#include "bsp/flags.h"
#include "bsp/light_lumps.h"
#include "support/map_text.h"
#include "support/recorder.h"

namespace quatmap::test {

inline constexpr Vec3 kUp{0, 0, 1};

/// The space in `hall()`.
inline constexpr Box kHall{{-256, -256, 0}, {256, 256, 256}};

/// Textures that exist: t/wall is a grey of this level, t/orange is (1, 0.5, 0), and t/fence is
/// 64 texels wide, of which the first 32 are holes.
inline constexpr double kWallGrey = 0.2;

/// The walls round `kHall`, with a ceiling of its own.
[[nodiscard]] std::string hall(std::string_view ceiling = kWall);
[[nodiscard]] std::string sky(int value = 0);

/// A box whose underside shines.
[[nodiscard]] std::string panel(const Box& bounds, int value, std::string_view texture = "t/wall");
[[nodiscard]] std::string light(Vec3 origin, int value, Keys keys = {});

/// With a start point added, and visibility unless it leaks.
[[nodiscard]] bsp::Bsp compile_unlit(const std::string& map);

struct Lit {
  Lit(const std::string& map, const std::string& switches = "");
  Lit(bsp::Bsp unlit, const std::string& switches = "");

  /// The faces of `model` that hold `point`, in its own coordinates, and look along `normal`.
  [[nodiscard]] std::vector<int> faces_at(Vec3 point, Vec3 normal = kUp, int model = 0) const;

  /// Interpolated, from DECOUPLED_LM if there is one. Black for a style that the face lacks.
  [[nodiscard]] Vec3 on_face(int face, Vec3 point, int style = 0) const;
  [[nodiscard]] Vec3 colour(Vec3 point, Vec3 normal = kUp, int style = 0, int model = 0) const;

  /// The red channel of style 0.
  [[nodiscard]] double at(Vec3 point, Vec3 normal = kUp) const { return colour(point, normal).x; }

  Recorder log;
  bsp::Bsp bsp;
  std::vector<bsp::Lightmap> decoupled;
};

}  // namespace quatmap::test
