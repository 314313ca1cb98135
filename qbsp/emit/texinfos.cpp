#include "qbsp/emit/texinfos.h"

#include "base/bytes.h"
#include "qbsp/faces/looks.h"

namespace quatmap::qbsp {
namespace {

constexpr std::size_t kMostFrames = 256;

void append_kind(std::string& key, const Surface& surface) {
  append_bytes(key, reinterpret_cast<std::uintptr_t>(surface.info));
  append_bytes(key, surface.flags);
  append_bytes(key, surface.value);
}

bsp::TexInfo to_texinfo(const Surface& surface, const std::array<bsp::TexAxis, 2>& axes) {
  bsp::TexInfo info{axes, surface.flags, surface.value, std::string(surface.texture)};
  std::ranges::replace(info.texture, '\\', '/');
  return info;
}

}  // namespace

int TexInfoTable::add(const Surface& surface, const std::array<bsp::TexAxis, 2>& axes) {
  key_.clear();
  append_kind(key_, surface);
  const std::string kind = key_;
  append_bytes(key_, axes);
  if (const auto found = known_.find(key_); found != known_.end()) return found->second;

  // A chain cannot lead back to texinfo 0.
  if (lump_.empty() && !surface.info->next_frame.empty()) {
    lump_.push_back(to_texinfo(surface, axes));
  }
  const int first = static_cast<int>(lump_.size());
  known_.emplace(key_, first);
  known_.emplace(kind, first);
  lump_.push_back(to_texinfo(surface, axes));

  std::vector<const assets::TextureInfo*> frames{surface.info};
  while (!frames.back()->next_frame.empty() && frames.size() < kMostFrames) {
    Surface frame = surface;
    frame.texture = frames.back()->next_frame;
    frame.info = &textures_.info(frame.texture);
    if (std::ranges::find(frames, frame.info) != frames.end()) break;
    lump_.back().next = static_cast<int>(lump_.size());
    lump_.push_back(to_texinfo(frame, axes));
    frames.push_back(frame.info);
  }
  if (frames.size() > 1) lump_.back().next = first;
  return first;
}

int TexInfoTable::add_unaligned(const Surface& surface) {
  key_.clear();
  append_kind(key_, surface);
  const auto [entry, is_new] = known_.try_emplace(key_, static_cast<int>(lump_.size()));
  if (is_new) lump_.push_back(to_texinfo(surface, stored_axes(surface)));
  return entry->second;
}

}  // namespace quatmap::qbsp
