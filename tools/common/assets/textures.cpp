#include "assets/textures.h"

#include <fmt/core.h>

#include "assets/sources.h"
#include "base/text.h"
#include "bsp/flags.h"

namespace quatmap::assets {
namespace {

constexpr std::string_view kPaletteFile = "pics/colormap.pcx";
constexpr std::size_t kNamesListed = 12;

struct Role {
  std::string_view name;
  std::uint32_t flags, contents;
};

constexpr std::array kRoles{
    Role{"origin", surface::kNoDraw, contents::kOrigin},
    Role{"clip", surface::kNoDraw, contents::kPlayerClip | contents::kMonsterClip},
    Role{"clip_mon", surface::kNoDraw, contents::kMonsterClip},
    Role{"hint", surface::kNoDraw | surface::kHint, 0},
    Role{"skip", surface::kNoDraw | surface::kSkip, 0},
    Role{"trigger", surface::kNoDraw, 0},
    Role{"caulk", surface::kNoDraw, 0},
    Role{"nodraw", surface::kNoDraw, 0},
    Role{"sky", surface::kSky, 0},
};

/// By the last part of the name, without a trailing number: "e1u1/sky1" is sky.
Role role_of(std::string_view name) {
  name.remove_prefix(name.rfind('/') + 1);
  name = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const auto* role = std::ranges::find(kRoles, name, &Role::name);
  return role == kRoles.end() ? Role{} : *role;
}

std::string file_name(std::string_view texture, std::string_view extension) {
  return fmt::format("textures/{}.{}", texture, extension);
}

}  // namespace

TextureInfo Textures::load_info(const std::string& name) const {
  const Role role = role_of(name);
  TextureInfo info{.flags = role.flags, .contents = role.contents};
  if (const auto wal = files_.read(file_name(name, "wal"), kWalHeaderBytes)) {
    info = read_wal_header(*wal);
  } else if (const auto image = find_image(files_, "textures/" + name)) {
    const auto [width, height] = image_size(*image);
    info.found = true;
    info.width = width;
    info.height = height;
  }
  if (const auto json = files_.read(file_name(name, "wal_json"))) {
    info = apply_wal_json(info, *json);
  }
  // Editors put __TB_empty on faces that were never textured; it is no file.
  if (!info.found && name != "__tb_empty") missing_.insert(name);
  return info;
}

const TextureInfo& Textures::info(std::string_view name) const {
  const std::string key = asset_key(name);
  const std::scoped_lock lock(mutex_);
  auto entry = infos_.find(key);
  if (entry == infos_.end()) entry = infos_.emplace(key, load_info(key)).first;
  return entry->second;
}

const std::optional<Palette>& Textures::palette() const {
  const std::scoped_lock lock(mutex_);
  if (!palette_) {
    const auto file = files_.read(kPaletteFile);
    palette_.emplace(file ? std::optional(decode_palette(*file)) : std::nullopt);
  }
  return *palette_;
}

std::optional<Image> Textures::image(std::string_view name) const {
  const auto wal = files_.read(file_name(name, "wal"));
  if (wal && palette()) return decode_wal(*wal, *palette());
  if (const auto file = find_image(files_, "textures/" + std::string(name))) {
    return decode_image(*file);
  }
  const std::scoped_lock lock(mutex_);
  if (wal) missing_.emplace(kPaletteFile);
  return std::nullopt;
}

void Textures::report_missing(const std::string& map_file, Log& log) const {
  const std::scoped_lock lock(mutex_);
  if (missing_.empty()) return;
  std::string message = "textures not found:";
  for (std::size_t listed = 0; const std::string& name : missing_) {
    if (listed++ < kNamesListed) message += " " + name;
    log.detail("missing: " + name);
  }
  if (missing_.size() > kNamesListed) {
    message += fmt::format(" and {} more", missing_.size() - kNamesListed);
  }
  message += "; searched";
  for (const Path& place : files_.places()) message += fmt::format(" \"{}\"", to_utf8(place));
  log.report({.rule = "texture-missing",
              .where = {map_file},
              .message = message,
              .mend = "name the game's folders with --basedir and --moddir"});
  missing_.clear();
}

}  // namespace quatmap::assets
