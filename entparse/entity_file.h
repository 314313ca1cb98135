#pragma once

#include <optional>
#include <string>

#include "base/files.h"
#include "bsp/container.h"
#include "entparse/document.h"

namespace quatmap::entparse {

/// A .map, an .ent or a BSP, opened for its entities.
struct EntityFile {
  Document document;
  std::optional<bsp::Container> container;  // A BSP's other lumps.

  /// The file's bytes with other entity text.
  [[nodiscard]] std::string bytes_with(std::string text) const;
};

/// Whether the extension is .map, .ent or .bsp.
[[nodiscard]] bool is_entity_file(const Path& path);

/// Throws InputError.
[[nodiscard]] EntityFile load_entity_file(const Path& path);

/// The size of the lump that holds `text`, with one NUL at its end.
[[nodiscard]] std::size_t lump_bytes(const std::string& text);

}  // namespace quatmap::entparse
