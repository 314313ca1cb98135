#include "bsp/face_groups.h"

#include "base/bytes.h"
#include "bsp/queries.h"

namespace quatmap::bsp {
namespace {

constexpr std::string_view kName = "QUATMAP_GROUPS";
constexpr int kVersion = 1;

}  // namespace

void add_face_groups(Bsp& bsp, const FaceGroups& groups) {
  std::string bytes;
  append_bytes(bytes, kVersion);
  append_bytes(bytes, static_cast<int>(groups.of_face.size()));
  for (const int group : groups.of_face) append_bytes(bytes, group);
  bsp.extensions.push_back({std::string(kName), bytes + groups.entities});
}

FaceGroups read_face_groups(const Bsp& bsp, const std::string& file) {
  FaceGroups groups{.of_face = std::vector<int>(bsp.faces.size(), -1)};
  const std::string* bytes = find_extension(bsp, kName);
  if (bytes == nullptr) return groups;
  ByteReader in(*bytes, file);
  if (in.read<int>() != kVersion) in.fail("the QUATMAP_GROUPS lump is from a newer quatmap");
  if (in.read<int>() != std::ssize(bsp.faces)) {
    in.fail("the QUATMAP_GROUPS lump is for other faces");
  }
  for (int& group : groups.of_face) group = in.read<int>();
  groups.entities = in.take(in.remaining());
  return groups;
}

}  // namespace quatmap::bsp
