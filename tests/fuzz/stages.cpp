// Small maps through all three stages.
#include <fmt/core.h>

#include "base/text.h"
#include "bsp/flags.h"
#include "bsp/io.h"
#include "bsp/visibility.h"
#include "qbsp/qbsp.h"
#include "qrad/qrad.h"
#include "qvis/qvis.h"
#include "support/map_text.h"
#include "support/rays.h"
#include "targets.h"

namespace quatmap::fuzz {
namespace {

/// Turns the fuzzer's bytes into choices. They are all 0 once the bytes run out.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool any_left() const { return !bytes_.empty(); }

  int below(int count) {
    if (bytes_.empty()) return 0;
    const int byte = static_cast<unsigned char>(bytes_.front());
    bytes_.remove_prefix(1);
    return byte % count;
  }

  template <class T, std::size_t Count>
  const T& one_of(const T (&values)[Count]) {
    return values[below(Count)];
  }

  /// On a coarse grid or just off it, where planes nearly meet.
  double length() {
    constexpr double kDrifts[] = {0, 0, 0, 0, 1e-5, -2e-4, 0.004, -0.011, 0.1, -0.5, 1, 7.3};
    const double grid = 16 * below(9);
    return grid + one_of(kDrifts);
  }
  Vec3 point() { return {length(), length(), length()}; }

 private:
  std::string_view bytes_;
};

std::string random_brush(Choices& choose) {
  using namespace contents;
  constexpr std::uint32_t kContents[] = {kSolid, kSolid,      kSolid | kDetail, kWater, kWindow,
                                         kMist,  kPlayerClip, kOrigin,          0};
  constexpr std::uint32_t kFlags[] = {0,
                                      0,
                                      surface::kLight,
                                      surface::kSky | surface::kLight,
                                      surface::kWarp,
                                      surface::kTrans33,
                                      surface::kHint,
                                      surface::kNoDraw,
                                      surface::kAlphaTest};
  constexpr double kLeans[] = {0, 1, -1, 0.5, -2, 1e-3, -1e-5, 1e-7};
  const Vec3 low = choose.point();
  const Box bounds{low, low + choose.point()};
  std::vector<Plane> planes = test::box_planes(bounds);
  for (int cuts = choose.below(4); cuts > 0; --cuts) {
    const Vec3 normal =
        normalized(Vec3{choose.one_of(kLeans), choose.one_of(kLeans), choose.one_of(kLeans)});
    if (normal != Vec3{}) {
      planes.push_back(Plane{normal, choose.length() / 4}.moved(bounds.centre()));
    }
  }
  const std::uint32_t filling = choose.one_of(kContents);
  return test::brush(planes, test::flagged("t/wall", filling, choose.one_of(kFlags), 300));
}

test::Keys random_keys(Choices& choose) {
  constexpr const char* kKeys[] = {"light",      "_color",      "style",      "target",
                                   "targetname", "angle",       "angles",     "_quat",
                                   "mangle",     "_cone",       "delay",      "wait",
                                   "_minlight",  "_dirt",       "_bounce",    "_phong",
                                   "_shadow",    "_sunlight",   "_sunlight2", "_sunlight_penumbra",
                                   "_sun",       "_deviance",   "_surface",   "_mirrorinside",
                                   "spawnflags", "_falloff",    "_dirtdepth", "_range",
                                   "_gamma",     "_anglescale", "origin"};
  constexpr const char* kValues[] = {
      "1",       "0",      "-1",  "2",   "300",  "1 0.5 0",          "0 0 0", "0 90 0",
      "0 0 0 1", "t/wall", "nan", "inf", "1e30", "-1e30 1e30 1e-30", "1e-30", ""};
  test::Keys keys;
  for (int count = choose.below(4); count > 0; --count) {
    const char* const key = choose.one_of(kKeys);
    keys.emplace_back(key, choose.one_of(kValues));
  }
  return keys;
}

std::string random_map(Choices choose) {
  constexpr const char* kPointClasses[] = {"light", "light", "info_null", "misc_explobox"};
  constexpr const char* kBrushClasses[] = {"func_wall",
                                           "func_rotating",
                                           "func_group",
                                           "func_detail",
                                           "func_detail_wall",
                                           "func_detail_fence",
                                           "func_detail_illusionary",
                                           "func_illusionary_visblocker",
                                           "func_areaportal"};
  const test::Keys world_keys = random_keys(choose);
  std::string brushes = test::room({-16, 0, 0}, {160, 160, 160});
  std::string entities = test::player_start({-8, 8, 8});
  for (int parts = 0; parts < 24 && choose.any_left(); ++parts) {
    const int kind = choose.below(4);
    if (kind < 2) {
      brushes += random_brush(choose);
      continue;
    }
    test::Keys keys = random_keys(choose);
    if (kind == 2) {
      keys.emplace(keys.begin(), "origin", format_numbers(choose.point().array()));
      entities += test::entity(choose.one_of(kPointClasses), keys);
    } else {
      std::string own = random_brush(choose);
      if (choose.below(2) == 1) own += random_brush(choose);
      entities += test::entity(choose.one_of(kBrushClasses), keys, own);
    }
  }
  return test::world(brushes, world_keys) + entities;
}

/// As the next program would read it.
bsp::Bsp through_a_file(const bsp::Bsp& map) {
  return must_succeed([&] { return bsp::decode(bsp::encode(map), "fuzz.bsp"); });
}

void light(bsp::Bsp map) {
  Log log;
  through_a_file(qrad::add_lighting(std::move(map), assets::Textures(),
                                    {.quality = qrad::Quality::kDraft}, log));
}

}  // namespace

void fuzz_relight(std::string_view bytes) {
  light(bsp::decode(bsp::read_container(bytes, "fuzz.bsp"), "fuzz.bsp"));
}

void fuzz_build(std::string_view bytes) {
  const assets::Textures textures;
  Log log;
  const qbsp::Result result = qbsp::compile(
      entparse::parse_document(std::string(bytes), "fuzz.map", entparse::Syntax::kMap), textures,
      entparse::default_game(), {}, log);
  bsp::Bsp map = through_a_file(result.bsp);
  if (result.portals) {
    map = must_succeed([&] { return qvis::add_visibility(map, *result.portals, {}, log); });
    test::Random random(1);
    // A ray may graze a portal within the sight margin, but hardly two of so few.
    require(test::missed_sightlines(map, decode_visibility(map, bsp::Sense::kSight, ""), 50,
                                    random) < 2,
            "the PVS keeps every clear sightline");
  }
  light(std::move(map));
}

void fuzz_shapes(std::string_view bytes) { fuzz_build(random_map(Choices(bytes))); }

}  // namespace quatmap::fuzz
