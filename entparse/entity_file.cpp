#include "entparse/entity_file.h"

#include <cstring>

namespace quatmap::entparse {

std::string EntityFile::bytes_with(std::string text) const {
  if (!container) return text;
  bsp::Container changed = *container;
  changed.lumps[bsp::kEntities] = std::move(text);
  return bsp::write_container(changed);
}

bool is_entity_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".map" || extension == ".ent" || extension == ".bsp";
}

EntityFile load_entity_file(const Path& path) {
  std::string bytes = read_file(path);
  const std::string name = to_utf8(path);
  const std::string extension = extension_of(path);
  if (extension != ".bsp" && !bytes.starts_with("IBSP") && !bytes.starts_with("QBSP")) {
    return {
        parse_document(std::move(bytes), name, extension == ".ent" ? Syntax::kLump : Syntax::kMap)};
  }
  bsp::Container container = bsp::read_container(bytes, name);
  return {parse_document(container.lumps[bsp::kEntities], name, Syntax::kLump),
          std::move(container)};
}

std::size_t lump_bytes(const std::string& text) { return std::strlen(text.c_str()) + 1; }

}  // namespace quatmap::entparse
