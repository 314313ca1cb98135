// From gathered light to the bytes that engines read.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "bsp/light_lumps.h"
#include "qrad/samples.h"

namespace quatmap::qrad {

/// Chooses the four styles that a face or a grid point can have.
class StyleTally {
 public:
  void add(const Shade& shade, int lane);
  void add(int style, float brightness);

  struct Choice {
    std::array<std::uint8_t, 4> styles{0, bsp::kNoStyle, bsp::kNoStyle, bsp::kNoStyle};
    int count = 1;
    std::vector<int> dropped;
  };

  /// Style 0, which engines need, and the brightest of those that show at this `scale`.
  [[nodiscard]] Choice choose(float scale);

 private:
  struct Entry {
    int style;
    float sum, most;
  };

  std::vector<Entry> entries_;
};

/// Turns light into bytes for one face, or for the light grid.
struct Grader {
  const Grade& grade;
  const Look& look;
  Rgb floor = look.floor;
  Rgb glow;  // A surface light's own, in `glow_style`.
  int glow_style = 0;

  [[nodiscard]] std::array<std::uint8_t, 3> operator()(const Shade& shade, int lane,
                                                       int style) const;
};

struct Lightmaps {
  std::string bytes;
  std::vector<bsp::Face> faces;
  std::vector<bsp::Lightmap> decoupled;
};

[[nodiscard]] Lightmaps encode_lightmaps(const Scene& scene, const Charts& charts,
                                         const Samples& samples, const std::vector<Shade>& shades,
                                         const std::string& file, Log& log);

}  // namespace quatmap::qrad
